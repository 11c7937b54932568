/* Files as the user sees them: an unsaved buffer if there is one, else the disk, read on demand. */
#pragma once
#include "analysis/facts/facts.h"
#include "analysis/project/job.h"
#include "analysis/source/sources.h"
#include "server/engine/folder_store.h"

typedef struct {
  Sources sources; /* first, so that `find` can get back here */
  Arena arena;
  Path root;
  Map files; /* path -> StoredFile */
  FolderStore folders;
  Paths buffered; /* those that have a buffer */
  Paths changed;  /* on the disk, whoever noticed; the owner empties it */
  uint64_t clock; /* goes up with each change */
} FileStore;

void file_store_init(FileStore *store, Path root);
void file_store_release(FileStore *store);

void file_store_set_buffer(FileStore *store, Path path, const char *bytes, size_t length);
void file_store_drop_buffer(FileStore *store, Path path);
bool file_store_has_buffer(const FileStore *store, Path path);
bool file_store_is_unsaved(FileStore *store, Path path);               /* its buffer differs from the disk */
void file_store_add_buffers(FileStore *store, Arena *arena, Job *job); /* the unsaved ones */

Hash file_store_hash(FileStore *store, Path path); /* a buffer's, or see path_state; keeps no text */
uint64_t file_store_changed_at(FileStore *store, Path path);
bool file_store_matches(FileStore *store, const Facts *facts); /* in all that they rest on */

/* These look at the disk again, and may free texts that were borrowed. */
void file_store_recheck(FileStore *store, Path path);
void file_store_recheck_mismatches(FileStore *store, const Facts *facts);
void file_store_refresh(FileStore *store);
