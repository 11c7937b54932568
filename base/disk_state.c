#include "base/disk_state.h"

#include "base/strings.h"

Hash path_state(Path root, Path path, Path real, FileKind kind, Hash text_hash) {
  Hash state = kind == FILE_REGULAR ? text_hash : kind;
  return real == path || kind == FILE_MISSING ? state
                                              : hash_combine(state, hash_string(path_display(root, real)));
}

Hash folder_state(const char *folder) {
  Arena scratch = {0};
  FolderEntries entries = folder_list(&scratch, folder);
  Hash state = 0;
  EACH (entry, entries) {
    FileInfo info = file_info(path_join(&scratch, folder, entry.name));
    state = hash_combine(hash_combine(state, hash_string(entry.name)), (uint64_t)info.modified);
    state = hash_combine(state, info.kind == FILE_REGULAR ? info.size : 0);
  }
  arena_release(&scratch);
  return state;
}

NameKey name_key(Arena *scratch, const char *name) {
  return (NameKey)hash_string(fold_case(scratch, name));
}

int name_keys_compare(const void *a, const void *b) {
  return ORDER(*(const NameKey *)a, *(const NameKey *)b);
}

FolderNames folder_names(Arena *arena, const char *folder) {
  Arena scratch = {0};
  FolderEntries entries = folder_list(&scratch, folder);
  FolderNames names = {0};
  EACH (entry, entries)
    PUSH(arena, names, (FolderName){name_key(&scratch, entry.name), arena_strdup(arena, entry.name)});
  arena_release(&scratch);
  return names;
}

bool is_sought(NameKeys sought, NameKey key) {
  return sought.count && bsearch(&key, sought.items, sought.count, sizeof key, name_keys_compare);
}

Hash names_state(FolderNames names, NameKeys sought) {
  Hash state = 0;
  EACH (each, names)
    if (is_sought(sought, each.key))
      state = hash_combine(state, hash_string(each.name));
  return state;
}
