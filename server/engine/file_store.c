#include "server/engine/file_store.h"

#include "base/file.h"

typedef struct {
  Path path;
  Arena arena;
  const Text *text;
  Hash stamp;
  bool is_loaded, is_buffer;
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

static void forget(StoredFile *file) {
  arena_release(&file->arena);
  *file = (StoredFile){.path = file->path};
}

static const Text *find(Sources *sources, Path path) {
  StoredFile *file = entry_for((FileStore *)sources, path);
  if (!file->is_loaded) {
    Buffer contents = {0};
    file->is_loaded = true;
    file->stamp = file_info(path).stamp;
    if (file_read(path, &contents, NULL))
      file->text = text_create(&file->arena, contents.bytes, contents.length);
    buffer_release(&contents);
  }
  return file->text;
}

void file_store_init(FileStore *store) {
  *store = (FileStore){.sources = {find}};
}

void file_store_release(FileStore *store) {
  MAP_EACH (entry, &store->files)
    forget(entry->value);
  arena_release(&store->arena);
}

void file_store_set_buffer(FileStore *store, Path path, const char *bytes, size_t length) {
  StoredFile *file = entry_for(store, path);
  Arena arena = {0};
  const Text *text = text_create(&arena, bytes, length);
  forget(file);
  *file = (StoredFile){.path = path, .arena = arena, .text = text, .is_loaded = true, .is_buffer = true};
}

void file_store_drop_buffer(FileStore *store, Path path) {
  forget(entry_for(store, path));
}

bool file_store_has_buffer(const FileStore *store, Path path) {
  const StoredFile *file = map_get(&store->files, POINTER_KEY(path));
  return file && file->is_buffer;
}

void file_store_add_buffers(FileStore *store, Arena *arena, Job *job) {
  MAP_EACH (entry, &store->files) {
    const StoredFile *file = entry->value;
    if (file->is_buffer)
      PUSH(arena, job->unsaved, (UnsavedFile){file->path, {file->text->bytes, file->text->length}});
  }
}

bool file_store_refresh(FileStore *store) {
  bool has_changed = false;
  MAP_EACH (entry, &store->files) {
    StoredFile *file = entry->value;
    if (file->is_loaded && !file->is_buffer && file_info(file->path).stamp != file->stamp) {
      forget(file);
      has_changed = true;
    }
  }
  return has_changed;
}
