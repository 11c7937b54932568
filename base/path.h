/* Paths as text, with `/` between parts. Nothing here touches the disk. On Windows a root is C:/ or
 * //server/share/, and backslashes are read as well, but never written. */
#pragma once
#include "base/arena.h"

/* An absolute path with symbolic links resolved, kept for the life of the process.
 * Two Paths name one file exactly when they are equal as pointers. */
typedef const char *Path;

Path path_intern(const char *resolved); /* for a path already resolved; see file_resolve */

size_t path_root_length(const char *path); /* 0 if it is relative */
bool path_is_absolute(const char *path);
bool path_is_root(const char *path);

char *path_join(Arena *arena, const char *folder,
                const char *path); /* folds . and ..; an absolute `path` wins */
char *path_folder(Arena *arena, const char *path);
const char *path_name(const char *path);                      /* borrowed: the last part */
const char *path_extension(const char *path);                 /* borrowed: with its dot, or "" */
bool has_extension(const char *path, const char *extensions); /* as ".h .hpp"; matches any letter case */
char *path_stem(Arena *arena, const char *path);
const char *path_inside(const char *folder,
                        const char *path);                    /* borrowed: the part below `folder`, or NULL */
const char *path_display(const char *root, const char *path); /* borrowed: relative if inside, else whole */
char *path_relative(Arena *arena, const char *folder, const char *path); /* climbs with .. where it must */
int path_distance(const char *a, const char *b); /* steps from one file's folder to the other's */
