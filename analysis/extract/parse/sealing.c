#include "analysis/extract/parse/sealing.h"

#include "analysis/extract/parse/disk.h"

static bool has_changed_since(FileInfo info, int64_t start) {
  return info.changed >= start && info.changed <= file_clock();
}

static Hash seal_path(Arena *scratch, const Job *job, Path path, int64_t start) {
  const UnsavedFile *unsaved = job_unsaved(job, path);
  if (unsaved)
    return hash_bytes(unsaved->text.bytes, unsaved->text.length);
  FileInfo info = file_info(path);
  if (info.kind == FILE_MISSING)
    return 0;
  Hash text = info.kind == FILE_REGULAR ? known_header(scratch, path, info)->hash : 0;
  return path_state(job->root, path, file_resolve(path), info.kind, text) +
         (info.kind == FILE_REGULAR && has_changed_since(info, start));
}

static Hash seal_names(Arena *scratch, NameKeys sought, Path folder, int64_t start) {
  FolderNames names = known_folder(scratch, folder)->names;
  bool is_unsure = false;
  if (has_changed_since(file_info(folder), start))
    EACH (each, names) {
      FileInfo info =
          is_sought(sought, each.key) ? file_info(path_join(scratch, folder, each.name)) : (FileInfo){0};
      is_unsure |= info.kind == FILE_REGULAR && has_changed_since(info, start);
    }
  return names_state(names, sought) + is_unsure;
}

void seal_dependencies(const Job *job, Facts *facts, int64_t start) {
  Arena scratch = {0};
  SORT(facts->sought, name_keys_compare);
  EACH_REF (each, facts->dependencies)
    each->hash = each->kind == DEPENDS_ON_PATH    ? seal_path(&scratch, job, each->path, start)
                 : each->kind == DEPENDS_ON_NAMES ? seal_names(&scratch, facts->sought, each->path, start)
                                                  : known_library_state(each->path);
  arena_release(&scratch);
}
