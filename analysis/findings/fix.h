/* A change to source or build files that mends a finding or refactors. */
#pragma once
#include "analysis/source/span.h"

/* Offsets refer to the text before any of the fix's edits. Edits of one fix never overlap;
 * inserts at one place land in order. Equal edits of two fixes are one edit. */
typedef struct {
  Span span;
  const char *text;  /* with the file's own line breaks */
  bool creates_file; /* the span is then the start of a file that does not exist yet */
  bool is_arrival;   /* it adds what the fix takes from another file, so its file is written first */
  bool is_unsure;    /* the user must confirm it */
} Edit;

typedef struct {
  const char *title;
  bool is_safe;    /* cannot change what a correct program does, and edits no build file */
  bool is_partial; /* the user must also do what the title says, so --fix leaves it out */
  LIST(Edit) edits;
  LIST(Path) gets_rdc; /* the sources for which its edits turn separate compilation on */
} Fix;
typedef LIST(Fix) Fixes;

void fix_replace(Arena *arena, Fix *fix, Span span, const char *text);
void fix_insert(Arena *arena, Fix *fix, Path path, uint32_t offset, const char *text);

/* False if it is empty, or would edit a macro's use in place of its body, or a file outside `root`. */
bool fix_is_applicable(const Fix *fix, Path root);
