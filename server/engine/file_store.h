/* The text of files as the user sees them: an unsaved buffer if there is one, else the disk, read on demand.
 */
#pragma once
#include "analysis/project/job.h"
#include "analysis/source/sources.h"

typedef struct {
  Sources sources; /* first, so that `find` can get back here */
  Arena arena;
  Map files; /* path -> StoredFile */
} FileStore;

void file_store_init(FileStore *store);
void file_store_release(FileStore *store);

void file_store_set_buffer(FileStore *store, Path path, const char *bytes, size_t length);
void file_store_drop_buffer(FileStore *store, Path path);
bool file_store_has_buffer(const FileStore *store, Path path);
void file_store_add_buffers(FileStore *store, Arena *arena, Job *job); /* to `unsaved` */
bool file_store_refresh(FileStore *store); /* forgets what changed on disk; true if anything did */
