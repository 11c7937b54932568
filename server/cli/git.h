/* Reads a repository through the git program, and never changes it. */
#pragma once
#include "analysis/project/unit.h"
#include "base/error.h"

typedef struct {
  const char *before; /* a commit */
  const char *after;  /* a commit; NULL for the working tree */
} Revisions;

/* `range` is REV, A..B, or A...B, which starts at their merge base. A B that is checked out stands for the
 * working tree. */
bool git_resolve(Arena *arena, Path root, const char *range, Revisions *revisions, Error *error);

typedef struct {
  Path path;
  const char *folder; /* of the repository or submodule that has it */
  const char *blob;   /* NULL if the commit lacks the file */
} ChangedFile;

typedef struct {
  LIST(ChangedFile) files;
  Paths unread_submodules; /* their clones lack the commit that they were at */
} Changes;

/* The files below `root`, also in submodules, in which the working tree differs from the commit. */
bool git_changes(Arena *arena, Path root, const char *commit, Changes *changes, Error *error);
bool git_read(Arena *arena, ChangedFile file, Buffer *text, Error *error); /* as the commit has it */
