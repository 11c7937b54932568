#pragma once
#include "analysis/project/build/cmake/state.h"

/* The arguments of if(), expanded. `*is_guessed` is set if the answer rests on something untold. */
bool cmake_condition_holds(Cmake *cmake, CmakeArguments arguments, bool *is_guessed);
/* `test` is as STREQUAL, LESS_EQUAL or VERSION_GREATER. An untold value is taken to be the larger. */
bool cmake_compare(const char *left, const char *test, const char *right);
void cmake_keep_groups(Cmake *cmake, Strings groups); /* as CMAKE_MATCH_1 and so on */
