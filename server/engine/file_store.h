/* Files as the user sees them: an unsaved buffer if there is one, else the disk, read on demand. */
#pragma once
#include "analysis/project/job.h"
#include "analysis/source/sources.h"

typedef struct {
  Sources sources; /* first, so that `find` can get back here */
  Arena arena;
  Map files;      /* path -> StoredFile */
  Paths buffered; /* those that have a buffer */
  uint64_t clock; /* goes up with each change */
} FileStore;

void file_store_init(FileStore *store);
void file_store_release(FileStore *store);

void file_store_set_buffer(FileStore *store, Path path, const char *bytes, size_t length);
void file_store_drop_buffer(FileStore *store, Path path);
bool file_store_has_buffer(const FileStore *store, Path path);
bool file_store_is_unsaved(FileStore *store, Path path);               /* its buffer differs from the disk */
void file_store_add_buffers(FileStore *store, Arena *arena, Job *job); /* the unsaved ones */

Hash file_store_hash(FileStore *store, Path path);      /* 0 if there is no such file; keeps no text */
Hash file_store_disk_hash(FileStore *store, Path path); /* as last seen, whatever the buffer holds */
uint64_t file_store_changed_at(FileStore *store, Path path);
bool file_store_recheck(FileStore *store,
                        Path path); /* looks at the disk again; true if the contents changed */
Paths file_store_refresh(FileStore *store, Arena *arena); /* the same for all; gives those that did */
