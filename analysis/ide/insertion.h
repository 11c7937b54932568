/* The text that a chosen completion puts in: a call, a launch or a template's arguments, with placeholders.
 */
#pragma once
#include "analysis/ide/completion.h"

/* As an LSP snippet if `is_snippet`; else only a launch gets more than its name. */
const char *insertion_for(Arena *arena, Sources *sources, const Completion *completion, Suggestion suggestion,
                          bool is_snippet);
