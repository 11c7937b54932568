/* Comments that silence rules:
 *   // cudalens: ignore[rule, ...]       its own line, or the next line of code if it stands alone
 *   // cudalens: ignore-file[rule, ...]  the whole file */
#pragma once
#include "analysis/source/sources.h"

/* Reads each file once. Set `arena` and `sources`, and zero the rest. */
typedef struct {
  Arena *arena;
  Sources *sources;
  Map files;
} Suppressions;

bool is_suppressed(Suppressions *suppressions, Span span, const char *rule);
