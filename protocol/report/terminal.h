/* Text on its way to a terminal. */
#pragma once
#include "base/buffer.h"

typedef enum { STYLE_BOLD, STYLE_ERROR, STYLE_WARNING, STYLE_HINT, STYLE_FRAME, STYLE_FIX } Style;

/* Control characters, direction marks and broken bytes become U+FFFD, and a tab four spaces.
 * Returns the columns that it takes. */
size_t terminal_append(Buffer *output, const char *bytes, size_t length);
const char *terminal_line(Arena *arena, const char *text);
const char *terminal_lines(Arena *arena, const char *text);                       /* keeps line breaks */
const char *styled(Arena *arena, bool has_colour, Style style, const char *text); /* through terminal_line */
const char *terminal_bar(Arena *arena, int64_t part, int64_t whole, int width);
