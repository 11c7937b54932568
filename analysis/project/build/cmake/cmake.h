/* Does what configuring a CMake project would, with no options, on Linux, with gcc and nvcc. */
#pragma once
#include "analysis/project/build/reader.h"

void read_cmake(BuildReader *reader, Path file);
