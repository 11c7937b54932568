/* The link lines that CMake and Meson leave in a build folder. The compile database has the rest. */
#pragma once
#include "analysis/project/build/reader.h"

void read_ninja(BuildReader *reader, Path file);
void read_link_script(BuildReader *reader, Path file); /* CMakeFiles/NAME.dir/link.txt */
