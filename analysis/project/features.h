#pragma once
#include "base/list.h"

/* The macros, as "-D__AVX2__=1", that an option such as -mavx2, -march=haswell or /arch:AVX2 defines. */
Strings feature_macros(Arena *arena, const char *option);
