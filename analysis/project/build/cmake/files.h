/* The commands that look at files and at the machine, and those that write headers. */
#pragma once
#include "analysis/project/build/cmake/state.h"

bool run_file_command(Cmake *cmake, const char *name, Strings arguments); /* false if it is none of them */
/* Sets what enabling the language, or finding the package, would. */
void cmake_enable_language(Cmake *cmake, const char *language);
void cmake_guess_package(Cmake *cmake, const char *package, bool is_required);
