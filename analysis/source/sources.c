#include "analysis/source/sources.h"

const Text *source_find(Sources *sources, Path path) {
  return path ? sources->find(sources, path) : NULL;
}

const Text *source_text(Sources *sources, Path path) {
  static uint32_t first_line;
  static const Text empty = {.bytes = "", .line_starts = {.items = &first_line, .count = 1}};
  const Text *text = source_find(sources, path);
  return text ? text : &empty;
}

char *span_text(Arena *arena, Sources *sources, Span span) {
  return text_slice(arena, source_text(sources, span.path), span.begin, span.end);
}

uint32_t span_line(Sources *sources, Span span) {
  return text_line_of(source_text(sources, span.path), span.begin) + 1;
}

char *span_label(Arena *arena, Sources *sources, Path root, Span span) {
  return arena_printf(arena, "%s:%u", span.path ? path_display(root, span.path) : "?",
                      span_line(sources, span));
}
