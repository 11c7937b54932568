/* compile_commands.json */
#pragma once
#include "analysis/project/project.h"

/* Sets `database` to the one that the settings name or that lies in the root or a build folder, if any. */
bool database_find(Project *project, Error *error);

/* Adds a unit for each entry. `*cuda_compiler` becomes the first CUDA entry's compiler. */
bool database_read(Project *project, const char **cuda_compiler, Error *error);
