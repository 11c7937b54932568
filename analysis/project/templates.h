/* Headers such as config.h.in, for a build that we could not follow to where it fills them in. */
#pragma once
#include "base/arena.h"

const char *template_product(Arena *arena,
                             const char *path); /* the header's path; NULL if it is no template */
/* With every choice off. A definition whose value is not known is left out, unless it is a string. */
const char *template_fill(Arena *arena, const char *text);
