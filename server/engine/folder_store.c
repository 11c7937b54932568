#include "server/engine/folder_store.h"

/* Installing a package changes its folders' own stamps, which are checked each time. Only a library's header
 * that is edited in place waits for its turn, and the system's own and those of large folders wait longer. */
static const int64_t TURN_NANOSECONDS = 3000000000;
enum { SYSTEM_TURNS = 10, LARGE_FOLDER_BYTES = 32 << 10 };

typedef struct {
  Path path;
  Arena arena;
  FolderNames names;
  Hash stamp, names_hash, state;
  bool knows_reality, knows_names, knows_state, is_real, is_recent, is_large;
} StoredFolder;

static uint64_t library_change_count;

uint64_t library_changes(void) {
  return library_change_count;
}

void note_library_change(void) {
  library_change_count++;
}

static StoredFolder *entry_for(FolderStore *store, Path path) {
  StoredFolder *folder = map_get(&store->folders, POINTER_KEY(path));
  if (!folder) {
    map_put(&store->arena, &store->folders, POINTER_KEY(path), folder = NEW(&store->arena, StoredFolder));
    FileInfo info = file_info(path);
    *folder = (StoredFolder){.path = path,
                             .stamp = info.stamp,
                             .is_recent = file_is_recent(info),
                             .is_large = info.size > LARGE_FOLDER_BYTES};
  }
  return folder;
}

void folder_store_release(FolderStore *store) {
  MAP_EACH (entry, &store->folders)
    arena_release(&((StoredFolder *)entry->value)->arena);
  arena_release(&store->arena);
}

bool folder_store_is_real(FolderStore *store, Path path) {
  StoredFolder *folder = entry_for(store, path);
  if (!folder->knows_reality)
    folder->is_real = file_resolve(path) == path;
  folder->knows_reality = true;
  return folder->is_real;
}

static void read_names(StoredFolder *folder) {
  arena_release(&folder->arena);
  folder->names = folder_names(&folder->arena, folder->path);
  folder->names_hash = 0;
  EACH (each, folder->names)
    folder->names_hash = hash_combine(folder->names_hash, hash_string(each.name));
  folder->knows_names = true;
}

FolderNames folder_store_names(FolderStore *store, Path path) {
  StoredFolder *folder = entry_for(store, path);
  if (!folder->knows_names)
    read_names(folder);
  return folder->names;
}

Hash folder_store_state(FolderStore *store, Path path) {
  StoredFolder *folder = entry_for(store, path);
  if (!folder->knows_state) {
    folder->state = folder_state(path);
    store->libraries_read_at = store->libraries_read_at ? store->libraries_read_at : file_clock();
  }
  folder->knows_state = true;
  return folder->state;
}

static void recheck(FolderStore *store, StoredFolder *folder, bool reads_library) {
  folder->knows_reality = false;
  if (!folder->knows_names && !folder->knows_state)
    return;
  FileInfo info = file_info(folder->path);
  bool may_differ = info.stamp != folder->stamp || folder->is_recent;
  Hash names = folder->names_hash, state = folder->state;
  folder->stamp = info.stamp;
  folder->is_recent = file_is_recent(info);
  if (folder->knows_names && may_differ)
    read_names(folder);
  if (folder->knows_state && (may_differ || reads_library))
    folder->state = folder_state(folder->path);
  if (state != folder->state)
    note_library_change();
  store->has_changed |= names != folder->names_hash || state != folder->state;
}

void folder_store_recheck(FolderStore *store, Path path) {
  recheck(store, entry_for(store, path), true);
}

void folder_store_refresh(FolderStore *store) {
  bool reads_libraries = llabs(file_clock() - store->libraries_read_at) > TURN_NANOSECONDS;
  store->turns += reads_libraries;
  MAP_EACH (entry, &store->folders) {
    StoredFolder *folder = entry->value;
    recheck(store, folder,
            reads_libraries && (store->turns % SYSTEM_TURNS == 0 ||
                                !(folder->is_large || path_inside("/usr", folder->path))));
  }
  store->libraries_read_at = reads_libraries ? file_clock() : store->libraries_read_at;
}
