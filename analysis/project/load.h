/* Works out a workspace's project. */
#pragma once
#include "analysis/project/project.h"

/* With `is_lone`, the root is only where a file happened to lie. `rule_names` are those that settings may
 * name. The caller frees the result. */
Project *project_load(Path root, bool is_lone, const Settings *overrides, Strings rule_names,
                      Sources *sources, Error *error);
void project_free(Project *project); /* accepts NULL */
