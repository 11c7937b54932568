/* clang's own errors in one file, as findings, where they can be trusted. */
#pragma once
#include "analysis/analysis.h"

/* A unit that could not be analysed says so at its top, and that alone if `is_companion`. */
Findings compiler_errors(Arena *arena, const Analysis *analysis, Path path, bool is_companion);
Finding *incomplete_unit_finding(Arena *arena, Path path, const char *message); /* at the file's start */
