/* Hashes that stand for what is on the disk. A worker and the engine each compute them, and compare. None
 * depends on where the workspace lies or on when it was checked out. */
#pragma once
#include "base/file.h"

/* What opening `path` gives: 0 for nothing, and for a plain file the hash of its text. If it leads through a
 * link, `real` differs from it and counts too. `text_hash` is used for a regular file only. */
Hash path_state(Path root, Path path, Path real, FileKind kind, Hash text_hash);

/* Of the name, size and date of all that lies directly in it. It costs far less than reading a library. */
Hash folder_state(const char *folder);

typedef uint32_t NameKey; /* equal for a name in any letter case */
typedef LIST(NameKey) NameKeys;
NameKey name_key(Arena *scratch, const char *name);
int name_keys_compare(const void *a, const void *b);

typedef struct {
  NameKey key;
  const char *name;
} FolderName;
typedef LIST(FolderName) FolderNames;

FolderNames folder_names(Arena *arena, const char *folder);
bool is_sought(NameKeys sought, NameKey key);         /* `sought` is sorted */
Hash names_state(FolderNames names, NameKeys sought); /* of those that are sought */
