/* Finds a workspace, and works out its project. */
#pragma once
#include "analysis/project/project.h"

/* The workspace that holds `path`: see docs/commands.md. */
Path project_find_root(Path path, Path current_folder);

Path project_find_repository(Path root); /* the nearest folder at or above it with a .git; else `root` */

/* With `is_lone`, the root is only where a file happened to lie. `rule_names` are those that settings may
 * name. The caller frees the result. */
Project *project_load(Path root, bool is_lone, const Settings *overrides, Strings rule_names,
                      Sources *sources, Error *error);
void project_free(Project *project); /* accepts NULL */
