/* A file's shape: what folds, what encloses a place, and what the preprocessor leaves out. */
#pragma once
#include "analysis/ide/mentions.h"

typedef enum { FOLD_BLOCK, FOLD_COMMENT, FOLD_IMPORTS } FoldKind;

typedef struct {
  FoldKind kind;
  uint32_t first_line, last_line;
} Fold;
typedef LIST(Fold) Folds;

Folds folds_in(Arena *arena, const Text *text);
Spans spans_around(Arena *arena, const Text *text,
                   uint32_t offset); /* from the outermost inwards; no paths */

/* The branches of one #if, each from its directive to the next one's start. */
typedef struct {
  Spans branches;
  bool tests_side;
} Conditional;
typedef LIST(Conditional) Conditionals;

Span conditional_span(Conditional conditional);
Conditionals conditionals_in(Arena *arena, Path path, const Text *text);
/* The whole lines that no compile sees. A test of __CUDA_ARCH__ hides nothing, since some compile takes each
 * side. */
Spans inactive_spans(Arena *arena, const Analysis *analysis, Path path);
