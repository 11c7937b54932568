/* What the text leaves unsaid: the type behind an `auto`, and the parameter that an argument goes to. */
#pragma once
#include "analysis/ide/hints.h"
#include "analysis/ide/mentions.h"

/* The declaration that follows the `auto` or `decltype` at that place; `span` is the keyword's. */
Mention deduced_at(Arena *arena, const Analysis *analysis, Path path, uint32_t offset);
const char *deduced_type(Arena *arena,
                         const Entity *entity); /* NULL if it depends on a template's arguments */
Hints deduced_hints(Arena *arena, const Analysis *analysis, Span range);
