/* clang's diagnostics. */
#pragma once
#include "analysis/extract/parse/pass.h"

/* What only the diagnostics tell. */
typedef struct {
  Map inline_spans;         /* span_key of each point where clang saw `inline` on a variable */
  Spans dropped_spaces;     /* where clang ignored a __device__ or a __shared__ */
  bool has_untold_problems; /* there were too many to keep */
} ErrorMarks;

ErrorMarks extract_problems(Pass *pass, Spans definitions); /* those of the functions; see Names */
/* After both passes: nvcc checks a function only in its own side's pass, so an error of the other is none. */
void excuse_other_side(Facts *facts);
