/* The folders whose headers are a library's though no -isystem says so: those outside the workspace, and
 * copies of well-known libraries inside it. Their code is not checked. */
#pragma once
#include "analysis/project/project.h"

Paths foreign_folders(Project *project, Arena *arena, const Unit *unit);
bool is_in_bundled_library(Project *project, Path path);
