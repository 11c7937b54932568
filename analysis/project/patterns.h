#pragma once
#include "base/list.h"

/* Whether a relative path matches, as in .gitignore: a pattern with no inner slash matches at any depth,
 * two stars stand for any folders, and a folder stands for all that is below it. */
bool path_matches(const char *path, const char *pattern);
