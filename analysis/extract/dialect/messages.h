/* The one place that reads the English of clang's diagnostics. */
#pragma once
#include "analysis/facts/reading.h"

ProblemKind classify_message(const char *message);
const char *quoted_name(Arena *arena, const char *message); /* the first, or "" */
