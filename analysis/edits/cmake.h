/* Turns separate compilation on in the text of a CMakeLists.txt. */
#pragma once
#include "analysis/findings/fix.h"
#include "base/text.h"

typedef enum { CMAKE_NO_TARGET, CMAKE_EDITED, CMAKE_ALREADY_ON } CmakeOutcome;

/* Finds the target by `name` (which may be NULL), else by the `source` that it lists, else as the only one.
 */
CmakeOutcome cmake_enable_rdc(Arena *arena, Fix *fix, Path path, const Text *text, const char *name,
                              const char *source);
