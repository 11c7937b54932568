/* Gives a user's files new contents, and keeps all else about them: owner, mode, attributes and links. */
#pragma once
#include "base/codec.h"
#include "base/error.h"

typedef struct {
  Path path;
  Bytes before, after;
} Rewrite;
typedef LIST(Rewrite) Rewrites;

/* Writes every file, in order, or none: it refuses if one is read-only or does not hold its `before`. Signals
 * wait until it is over. If the process is killed, each file is left as it was or as it should be. */
bool rewrite_files(Path root, Rewrites rewrites, Error *error);

/* Removes the temporary files that such a kill has left. */
void rewrite_clean_up(Path root);
