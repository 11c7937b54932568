/* A text's lines by what they say, wherever they have moved. */
#pragma once
#include "base/map.h"
#include "base/text.h"

/* Blanks, a BOM and letters beyond ASCII do not count, since an editor and the disk may differ in those. */
Hash line_key(const Text *text, uint32_t line);
Hash text_key(const Text *text);               /* of all its lines */
Map line_keys(Arena *arena, const Text *text); /* as a set */

/* Whether a line that began a statement in `before` now continues one, as after a lone `static`, or the
 * text now ends within one. */
bool has_unfinished_statement(Arena *arena, const Text *before, const Text *now);
