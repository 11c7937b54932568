/* Joining fixes, and carrying them out on text. */
#pragma once
#include "analysis/findings/finding.h"

/* What --fix applies: the first fix that needs nothing more of the user. NULL if that one is not allowed. */
const Fix *preferred_fix(const Finding *finding, bool allows_unsafe);
/* Adds `fix` to `whole`, unless an edit of one overlaps an edit of the other. */
bool fix_join(Arena *arena, Fix *whole, const Fix *fix);
Paths fix_paths(Arena *arena, const Fix *fix); /* each once, those with an arrival first */
/* Whether its texts and its files are all UTF-8, as they must be for an edit that is passed on as JSON. */
bool fix_is_text(const Fix *fix, Sources *sources);
Bytes fix_apply(Arena *arena, const Fix *fix, Path path, const Text *text);
