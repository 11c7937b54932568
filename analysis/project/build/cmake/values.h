/* The commands that set variables and work on strings, lists and numbers. */
#pragma once
#include "analysis/project/build/cmake/state.h"

bool run_value_command(Cmake *cmake, const char *name, Strings arguments); /* false if it is none of them */
