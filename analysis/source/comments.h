/* The comment that documents a declaration. */
#pragma once
#include "analysis/source/sources.h"

typedef struct {
  const char *name, *text;
} ParameterNote;

/* All is plain text, and "" if the comment does not say. */
typedef struct {
  const char *summary, *result;
  LIST(ParameterNote) parameters; /* template parameters too */
} Documentation;

/* From the comment just above, else the one that ends the line. */
Documentation documentation_of(Arena *arena, Sources *sources, Span name);
const char *documentation_text(Arena *arena, Documentation documentation); /* a paragraph for each part */
