#pragma once
#include "analysis/findings/fix.h"
#include "analysis/source/sources.h"

/* Adds a string to a list in the workspace's settings file, and leaves the rest of its text as it is. The fix
 * has no edit if the file is not shaped as settings are. */
Fix add_to_setting(Arena *arena, Sources *sources, Path root, const char *key, const char *value);
