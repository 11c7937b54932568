#pragma once
#include "analysis/project/project.h"

/* Adds a warning for each path in the settings that names nothing. A pattern with wildcards may match
 * nothing.
 */
void warn_of_missing_paths(Project *project);
