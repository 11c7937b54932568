#pragma once
#include "analysis/project/unit.h"

/* Whether a path below `root` matches, as in .gitignore: a pattern with no inner slash matches at any depth,
 * two stars stand for any folders, and a folder stands for all that is below it. As on Windows, a backslash
 * is a slash and letter case is ignored, unless a file has the very name that the pattern spells. */
bool path_matches(const char *root, const char *path, const char *pattern);
bool is_anchored(const char *pattern); /* it matches from the root only */

bool name_fits(const char *name,
               const char *pattern); /* a shell's pattern, in which a star fits a slash too */
/* Adds the folders below `start` that a pattern such as "lib/python3*" names, unless they are there. */
void add_folders_matching(Arena *arena, const char *start, const char *pattern, Paths *folders);
