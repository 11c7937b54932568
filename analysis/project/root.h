/* Finds the top of a workspace, and of its repository. */
#pragma once
#include "base/path.h"

/* The workspace that holds `path`: see docs/commands.md. */
Path project_find_root(Path path, Path current_folder);

Path project_find_repository(Path root); /* the nearest folder at or above it with a .git; else `root` */
Path project_marked_root(Path folder);   /* NULL if no folder at or above it is marked as a workspace */
