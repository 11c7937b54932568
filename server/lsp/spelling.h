/* "Did you mean": the nearest of the names that completion would offer in an unknown one's place.
 * clang's own correction is off, since it goes on as if the other name had been written. */
#pragma once
#include "server/lsp/names_request.h"

typedef struct {
  Finding *error; /* NULL if there is none */
  Span name;
  Completion completion; /* with no library names yet */
} Misspelling;

/* Of those errors, the unknown name that is nearest to the cursor. */
Misspelling misspelling_among(Request *request, Findings errors);
void add_spelling_fix(Request *request, Misspelling misspelling);
