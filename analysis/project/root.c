#include "analysis/project/root.h"

#include "analysis/project/settings.h"
#include "base/file.h"
#include "base/strings.h"

static Path nearest_with(Arena *arena, const char *folder, const char *name) {
  for (;; folder = path_folder(arena, folder)) {
    if (file_info(path_join(arena, folder, name)).kind != FILE_MISSING)
      return path_intern(folder);
    if (path_is_root(folder))
      return NULL;
  }
}

Path project_marked_root(Path folder) {
  static const char *const markers[] = {SETTINGS_FILE, "compile_commands.json", ".git"};
  Arena scratch = {0};
  Path root = NULL;
  for (size_t i = 0; !root && i < COUNT_OF(markers); i++)
    root = nearest_with(&scratch, folder, markers[i]);
  arena_release(&scratch);
  return root;
}

Path project_find_root(Path path, Path current_folder) {
  Arena scratch = {0};
  Path folder = folder_exists(path) ? path : path_intern(path_folder(&scratch, path));
  Path root = project_marked_root(folder);
  arena_release(&scratch);
  return root ? root : path_inside(current_folder, path) ? current_folder : folder;
}

Path project_find_repository(Path root) {
  Arena scratch = {0};
  Path repository = nearest_with(&scratch, root, ".git");
  arena_release(&scratch);
  return repository ? repository : root;
}
