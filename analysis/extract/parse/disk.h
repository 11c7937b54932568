/* What a worker remembers of the disk, since one unit after another asks the same. */
#pragma once
#include "analysis/project/toolkit.h"
#include "base/disk_state.h"
#include "base/map.h"

typedef struct {
  Hash hash;
  Strings probes; /* the names that it asks __has_include about */
} KnownHeader;

typedef struct {
  FolderNames names;
  Map keys; /* a set */
} KnownFolder;

/* These two are as the disk is now. They are borrowed until `scratch` is released or the disk forgotten. */
const KnownHeader *known_header(Arena *scratch, Path path, FileInfo info);
const KnownFolder *known_folder(Arena *scratch, Path path);

Hash known_library_state(Path folder); /* its folder_state when it was first asked for */
void forget_disk(void);

typedef struct {
  const char *name;
  bool is_quoted;
} HeaderName;

/* The "name" or <name> that comes next in the line; `name` is NULL if none does. */
HeaderName header_name_at(Arena *arena, const char *text);

bool is_installed_folder(Path folder); /* the compiler searches it by itself, however a build names it */
Paths default_include_folders(Arena *arena, const Toolkit *toolkit); /* those, and the toolkit's */
/* A system header's folder, and the one that lists the installed versions if it is C++'s own. */
Paths library_folders_of(Arena *arena, Path header);
