/* Macros: how they are defined, and what a use of one becomes. */
#pragma once
#include "analysis/ide/lookup.h"

typedef struct {
  bool takes_arguments;
  Strings parameters; /* the last may end in "..." */
  Tokens body;
  const char *text; /* from its name to its end */
} Macro;

Macro macro_at(Arena *arena, Sources *sources, Span name);
/* The libraries' own inner macros are left as they are. NULL if that place is no whole use. */
const char *macro_expansion(Arena *arena, const Analysis *analysis, Mention use);
