#include "analysis/findings/fix.h"

void fix_replace(Arena *arena, Fix *fix, Span span, const char *text) {
  PUSH(arena, fix->edits, (Edit){.span = span, .text = text});
}

void fix_insert(Arena *arena, Fix *fix, Path path, uint32_t offset, const char *text) {
  fix_replace(arena, fix, (Span){.path = path, .begin = offset, .end = offset}, text);
}

bool fix_is_applicable(const Fix *fix, Path root) {
  EACH (edit, fix->edits)
    if (!edit.span.path || edit.span.in_macro || !path_inside(root, edit.span.path))
      return false;
  return fix->edits.count > 0;
}
