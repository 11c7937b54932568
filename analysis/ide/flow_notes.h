/* What the interpreter saw of the buffer, the launch or the kernel under the cursor. */
#pragma once
#include "analysis/ide/mentions.h"

/* A sentence for each; none where nothing was seen. `mention.entity` may be NULL. */
Strings flow_notes(Arena *arena, const Analysis *analysis, Mention mention);
/* The innermost launch whose <<< >>> hold that place, or nowhere. */
Span launch_shape_at(Arena *arena, const Analysis *analysis, Path path, uint32_t offset);
