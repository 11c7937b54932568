/* The comment that documents a declaration. */
#pragma once
#include "analysis/source/sources.h"

/* As plain text: the comment just above, else the one that ends the line. "" if there is none. */
const char *doc_comment(Arena *arena, Sources *sources, Span name);
