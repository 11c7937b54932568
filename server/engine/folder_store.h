/* Folders as they were when they were last looked at. A zeroed FolderStore is empty. */
#pragma once
#include "base/disk_state.h"
#include "base/map.h"

typedef struct {
  Arena arena;
  Map folders; /* path -> StoredFolder */
  int64_t libraries_read_at;
  uint32_t turns;   /* how often they were read again */
  bool has_changed; /* some folder's names or state; the owner clears it */
} FolderStore;

void folder_store_release(FolderStore *store);

bool folder_store_is_real(FolderStore *store, Path path); /* no link leads to it */
FolderNames folder_store_names(FolderStore *store, Path path);
Hash folder_store_state(FolderStore *store, Path path); /* see folder_state */

void folder_store_recheck(FolderStore *store, Path path);
void folder_store_refresh(FolderStore *store); /* the same for all */

/* For Job.library_changes. Workers serve every workspace, so there is one count. */
uint64_t library_changes(void);
void note_library_change(void);
