/* clang's own errors in one file, as findings, where they can be trusted. */
#pragma once
#include "analysis/analysis.h"

/* With them comes one that says what the unit lacks. If `is_companion`, only that it could not be analysed.
 */
Findings compiler_errors(Arena *arena, const Analysis *analysis, Path path, bool is_companion);
