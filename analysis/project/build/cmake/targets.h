/* The commands that make targets and give them properties. */
#pragma once
#include "analysis/project/build/cmake/state.h"

bool run_target_command(Cmake *cmake, const char *name, Strings arguments); /* false if it is none of them */

CmakeFolder *cmake_enter_folder(Cmake *cmake, const char *source,
                                const char *binary); /* inherits from the current one */
void cmake_finish_folder(Cmake *cmake);
