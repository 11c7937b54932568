#include "server/engine/file_store.h"

#include "base/file.h"

typedef struct {
  Path path;
  Arena arena;
  const Text *text; /* the buffer, or the disk's text once someone has asked for it */
  Hash stamp, disk_hash;
  uint64_t changed_at;
  bool knows_disk, is_buffer;
} StoredFile;

static StoredFile *entry_for(FileStore *store, Path path) {
  StoredFile *file = map_get(&store->files, POINTER_KEY(path));
  if (!file) {
    file = NEW(&store->arena, StoredFile);
    file->path = path;
    map_put(&store->arena, &store->files, POINTER_KEY(path), file);
  }
  return file;
}

static void forget_text(StoredFile *file) {
  arena_release(&file->arena);
  file->text = NULL;
}

static StoredFile *with_disk(StoredFile *file) {
  if (!file->knows_disk) {
    FileInfo info = file_info(file->path);
    file->knows_disk = true;
    file->stamp = info.stamp;
    file->disk_hash = info.kind == FILE_REGULAR ? file_hash(file->path) : 0;
  }
  return file;
}

static const Text *find(Sources *sources, Path path) {
  StoredFile *file = entry_for((FileStore *)sources, path);
  Buffer contents = {0};
  if (!file->text && with_disk(file)->disk_hash && file_read(path, &contents, NULL))
    file->text = text_create(&file->arena, contents.bytes, contents.length);
  buffer_release(&contents);
  return file->text;
}

static const Text *find_edited(Sources *sources, Path path) {
  return file_store_has_buffer((FileStore *)sources, path) ? find(sources, path) : NULL;
}

void file_store_init(FileStore *store) {
  *store = (FileStore){.sources = {find, find_edited}};
}

void file_store_release(FileStore *store) {
  MAP_EACH (entry, &store->files)
    forget_text(entry->value);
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
  forget_text(file);
  file->is_buffer = file->knows_disk = false;
  file->changed_at = ++store->clock;
}

bool file_store_has_buffer(const FileStore *store, Path path) {
  const StoredFile *file = map_get(&store->files, POINTER_KEY(path));
  return file && file->is_buffer;
}

bool file_store_is_unsaved(FileStore *store, Path path) {
  return file_store_has_buffer(store, path) &&
         file_store_hash(store, path) != file_store_disk_hash(store, path);
}

void file_store_add_buffers(FileStore *store, Arena *arena, Job *job) {
  EACH (path, store->buffered) {
    const Text *text = entry_for(store, path)->text;
    file_store_recheck(store, path);
    if (file_store_is_unsaved(store, path))
      PUSH(arena, job->unsaved, (UnsavedFile){path, {text->bytes, text->length}});
  }
}

Hash file_store_disk_hash(FileStore *store, Path path) {
  return with_disk(entry_for(store, path))->disk_hash;
}

Hash file_store_hash(FileStore *store, Path path) {
  StoredFile *file = entry_for(store, path);
  return file->is_buffer ? file->text->hash : with_disk(file)->disk_hash;
}

uint64_t file_store_changed_at(FileStore *store, Path path) {
  return entry_for(store, path)->changed_at;
}

bool file_store_recheck(FileStore *store, Path path) {
  StoredFile *file = entry_for(store, path);
  if (!file->knows_disk || file_info(path).stamp == file->stamp)
    return false;
  Hash before = file->disk_hash;
  file->knows_disk = false;
  if (with_disk(file)->disk_hash == before)
    return false;
  if (!file->is_buffer) {
    forget_text(file);
    file->changed_at = ++store->clock;
  }
  return true;
}

Paths file_store_refresh(FileStore *store, Arena *arena) {
  Paths changed = {0};
  MAP_EACH (entry, &store->files) {
    Path path = ((StoredFile *)entry->value)->path;
    if (file_store_recheck(store, path))
      PUSH(arena, changed, path);
  }
  return changed;
}
