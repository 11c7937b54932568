#include "server/engine/file_store.h"

#include "base/file.h"

typedef struct {
  Path path, folder;
  Arena arena;
  const Text *text; /* the buffer, or the disk's text once someone has asked for it */
  Hash stamp, disk_hash;
  uint64_t changed_at;
  bool knows_disk, is_buffer, is_recent, is_real;
} StoredFile;

static StoredFile *entry_for(FileStore *store, Path path) {
  StoredFile *file = map_get(&store->files, POINTER_KEY(path));
  if (!file) {
    file = NEW(&store->arena, StoredFile);
    file->path = path;
    file->folder = path_intern(path_folder(&file->arena, path));
    arena_release(&file->arena);
    map_put(&store->arena, &store->files, POINTER_KEY(path), file);
  }
  return file;
}

static void forget_text(StoredFile *file) {
  arena_release(&file->arena);
  file->text = NULL;
}

typedef struct {
  FileInfo info;
  Path real;
  Hash stamp;
} Sighting;

static Sighting look_at(FileStore *store, const StoredFile *file) {
  Sighting seen = {file_info(file->path), file->path, 0};
  if (seen.info.kind != FILE_MISSING &&
      (seen.info.is_link || (seen.info.kind == FILE_REGULAR && seen.info.names > 1) ||
       !folder_store_is_real(&store->folders, file->folder)))
    seen.real = file_resolve(file->path);
  seen.stamp = hash_combine(seen.info.stamp, POINTER_KEY(seen.real));
  return seen;
}

static void read_disk(FileStore *store, StoredFile *file, Sighting seen) {
  file->knows_disk = true;
  file->stamp = seen.stamp;
  file->is_recent = file_is_recent(seen.info);
  file->is_real = seen.real == file->path;
  file->disk_hash = path_state(store->root, file->path, seen.real, seen.info.kind,
                               seen.info.kind == FILE_REGULAR ? file_hash(file->path) : 0);
}

static Hash disk_hash(FileStore *store, StoredFile *file) {
  if (!file->knows_disk)
    read_disk(store, file, look_at(store, file));
  return file->disk_hash;
}

static void note_change(FileStore *store, StoredFile *file) {
  PUSH(&store->arena, store->changed, file->path);
  if (!file->is_buffer)
    file->changed_at = ++store->clock;
}

static const Text *find(Sources *sources, Path path) {
  FileStore *store = (FileStore *)sources;
  StoredFile *file = entry_for(store, path);
  Buffer contents = {0};
  if (!file->text && disk_hash(store, file) && file_read(path, &contents, NULL)) {
    file->text = text_create(&file->arena, contents.bytes, contents.length);
    if (file->is_real && file->text->hash != file->disk_hash) {
      file->disk_hash = file->text->hash;
      file->is_recent = true;
      note_change(store, file);
    }
  }
  buffer_release(&contents);
  return file->text;
}

static Path resolve(Sources *sources, Path path) {
  FileStore *store = (FileStore *)sources;
  StoredFile *file = entry_for(store, path);
  return disk_hash(store, file) && !file->is_real ? file_resolve(path) : path;
}

static const Text *find_edited(Sources *sources, Path path) {
  return file_store_has_buffer((FileStore *)sources, path) ? find(sources, path) : NULL;
}

void file_store_init(FileStore *store, Path root) {
  *store = (FileStore){.sources = {find, find_edited, resolve}, .root = root};
}

void file_store_release(FileStore *store) {
  MAP_EACH (entry, &store->files)
    forget_text(entry->value);
  folder_store_release(&store->folders);
  arena_release(&store->arena);
}

void file_store_set_buffer(FileStore *store, Path path, const char *bytes, size_t length) {
  StoredFile *file = entry_for(store, path);
  Arena arena = {0};
  const Text *text = text_create(&arena, bytes, length);
  if (text->hash != file_store_hash(store, path))
    file->changed_at = ++store->clock;
  forget_text(file);
  if (!file->is_buffer)
    PUSH(&store->arena, store->buffered, path);
  file->arena = arena;
  file->text = text;
  file->is_buffer = true;
}

void file_store_drop_buffer(FileStore *store, Path path) {
  StoredFile *file = entry_for(store, path);
  for (uint32_t i = 0; i < store->buffered.count; i++)
    if (store->buffered.items[i] == path)
      store->buffered.items[i] = store->buffered.items[--store->buffered.count];
  Hash before = file_store_hash(store, path);
  forget_text(file);
  file->is_buffer = file->knows_disk = false;
  if (disk_hash(store, file) != before)
    file->changed_at = ++store->clock;
}

bool file_store_has_buffer(const FileStore *store, Path path) {
  const StoredFile *file = map_get(&store->files, POINTER_KEY(path));
  return file && file->is_buffer;
}

bool file_store_is_unsaved(FileStore *store, Path path) {
  return file_store_has_buffer(store, path) &&
         file_store_hash(store, path) != disk_hash(store, entry_for(store, path));
}

void file_store_add_buffers(FileStore *store, Arena *arena, Job *job) {
  EACH (path, store->buffered) {
    const Text *text = entry_for(store, path)->text;
    file_store_recheck(store, path);
    if (file_store_is_unsaved(store, path))
      PUSH(arena, job->unsaved, (UnsavedFile){path, {text->bytes, text->length}});
  }
}

Hash file_store_hash(FileStore *store, Path path) {
  StoredFile *file = entry_for(store, path);
  return file->is_buffer ? file->text->hash : disk_hash(store, file);
}

uint64_t file_store_changed_at(FileStore *store, Path path) {
  return entry_for(store, path)->changed_at;
}

static bool holds(FileStore *store, const Facts *facts, Dependency dependency) {
  switch (dependency.kind) {
  case DEPENDS_ON_PATH:
    return dependency.hash == file_store_hash(store, dependency.path);
  case DEPENDS_ON_NAMES:
    return dependency.hash ==
           names_state(folder_store_names(&store->folders, dependency.path), facts->sought);
  default:
    return dependency.hash == folder_store_state(&store->folders, dependency.path);
  }
}

bool file_store_matches(FileStore *store, const Facts *facts) {
  EACH (file, facts->files)
    if (file_store_hash(store, file.path) != file.hash)
      return false;
  EACH (dependency, facts->dependencies)
    if (!holds(store, facts, dependency))
      return false;
  return true;
}

static void recheck(FileStore *store, StoredFile *file) {
  if (!file->knows_disk)
    return;
  Sighting seen = look_at(store, file);
  Hash before = file->disk_hash;
  if (seen.stamp != file->stamp || file->is_recent)
    read_disk(store, file, seen);
  if (file->disk_hash == before)
    return;
  if (!file->is_buffer)
    forget_text(file);
  note_change(store, file);
}

void file_store_recheck(FileStore *store, Path path) {
  recheck(store, entry_for(store, path));
}

static void recheck_with_folder(FileStore *store, Path path) {
  folder_store_recheck(&store->folders, entry_for(store, path)->folder);
  file_store_recheck(store, path);
}

void file_store_recheck_mismatches(FileStore *store, const Facts *facts) {
  EACH (file, facts->files)
    if (file_store_hash(store, file.path) != file.hash)
      recheck_with_folder(store, file.path);
  EACH (dependency, facts->dependencies) {
    if (holds(store, facts, dependency))
      continue;
    if (dependency.kind == DEPENDS_ON_PATH)
      recheck_with_folder(store, dependency.path);
    else
      folder_store_recheck(&store->folders, dependency.path);
    /* Then it is the worker that remembers an older state. */
    if (dependency.kind == DEPENDS_ON_LIBRARY && !holds(store, facts, dependency))
      note_library_change();
  }
}

void file_store_refresh(FileStore *store) {
  folder_store_refresh(&store->folders);
  MAP_EACH (entry, &store->files)
    recheck(store, entry->value);
}
