#include "base/temporary.h"

#include "base/file.h"
#include "base/strings.h"

#include <limits.h>
#include <uv.h>

#define PREFIX "cudalens-process-"

static void remove_folder(const char *folder) {
  Arena scratch = {0};
  FolderEntries entries = folder_list(&scratch, folder);
  EACH (entry, entries)
    if (entry.kind == FILE_FOLDER && !entry.is_link)
      remove_folder(path_join(&scratch, folder, entry.name));
    else
      file_remove(path_join(&scratch, folder, entry.name));
  file_remove(folder);
  arena_release(&scratch);
}

/* Another user could swap a folder of theirs for a link while we empty it. */
static void remove_abandoned(Arena *arena, const char *parent, Path ours) {
  FolderEntries entries = folder_list(arena, parent);
  EACH (entry, entries) {
    const char *number = after_prefix(entry.name, PREFIX), *path = path_join(arena, parent, entry.name);
    long process = number ? strtol(number, NULL, 10) : 0;
    if (process <= 0 || process > INT_MAX || uv_kill((int)process, 0) != UV_ESRCH)
      continue;
    FileInfo info = file_info(path);
    if (info.kind == FILE_FOLDER && !info.is_link && info.owner == file_info(ours).owner)
      remove_folder(path);
  }
}

Path temporary_folder_create(void) {
  enum { LONGEST_PATH = 4096 };
  char parent[LONGEST_PATH];
  if (uv_os_tmpdir(parent, &(size_t){sizeof parent}) < 0)
    return NULL;
  Arena scratch = {0};
  uv_fs_t request;
  const char *pattern = arena_printf(&scratch, "%s/" PREFIX "%d-XXXXXX", parent, (int)uv_os_getpid());
  Path folder = uv_fs_mkdtemp(NULL, &request, pattern, NULL) == 0 ? file_resolve(request.path) : NULL;
  uv_fs_req_cleanup(&request);
  if (folder)
    remove_abandoned(&scratch, path_folder(&scratch, folder), folder);
  arena_release(&scratch);
  return folder;
}

void temporary_folder_remove(Path folder) {
  remove_folder(folder);
}
