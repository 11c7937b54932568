/* Which of clang's errors are the code's own, when we may lack some of the build's headers and macros. */
#pragma once
#include "analysis/analysis.h"

typedef struct Excuses Excuses;

Excuses *excuses_for(Arena *arena, const Analysis *analysis, const ParsedUnit *parsed, Path shown);
bool is_excused(const Excuses *excuses, const Problem *problem);          /* of the file that is shown */
bool is_warning_excused(Excuses *excuses, const Problem *warning);        /* likewise */
const char *likely_meant(const Excuses *excuses, const Problem *problem); /* the name, or NULL */

typedef struct {
  const char *name; /* NULL if there is none */
  Span span;
  bool is_specifier; /* it stands before a declaration, so it may be empty */
} UnknownMacro;

/* The first that the build seems to define and we do not. */
UnknownMacro unknown_macro(const Excuses *excuses);
