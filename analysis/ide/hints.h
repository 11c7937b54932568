/* Small labels inside the text: members' offsets, symbols' sizes, and the names of a launch's arguments. */
#pragma once
#include "analysis/analysis.h"

typedef struct {
  uint32_t offset;
  const char *label;
  bool names_argument; /* it stands before its text; the others stand after it */
} Hint;
typedef LIST(Hint) Hints;

Hints hints_in(Arena *arena, const Analysis *analysis, Span range); /* by place */
