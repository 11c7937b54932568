#pragma once
#include "base/list.h"

/* Whether a path below `root` matches, as in .gitignore: a pattern with no inner slash matches at any depth,
 * two stars stand for any folders, and a folder stands for all that is below it. As on Windows, a backslash
 * is a slash and letter case is ignored, unless a file has the very name that the pattern spells. */
bool path_matches(const char *root, const char *path, const char *pattern);
bool is_anchored(const char *pattern); /* it matches from the root only */
