#include "analysis/edits/apply.h"

#include "base/encoding.h"
#include "base/strings.h"

const Fix *preferred_fix(const Finding *finding, bool allows_unsafe) {
  const Fix *first = finding->fixes.count ? finding->fixes.items : NULL;
  return first && !first->is_partial && (first->is_safe || allows_unsafe) ? first : NULL;
}

static bool is_same(Edit a, Edit b) {
  return span_equal(a.span, b.span) && string_equal(a.text, b.text);
}

bool fix_join(Arena *arena, Fix *whole, const Fix *fix) {
  EACH (edit, fix->edits)
    EACH (other, whole->edits)
      if (edit.span.path == other.span.path && edit.span.begin < other.span.end &&
          other.span.begin < edit.span.end && !is_same(edit, other))
        return false;
  uint32_t before = whole->edits.count;
  EACH (edit, fix->edits) {
    bool is_new = true;
    for (uint32_t i = 0; is_new && i < before; i++)
      is_new = !is_same(edit, whole->edits.items[i]);
    if (is_new)
      PUSH(arena, whole->edits, edit);
  }
  EACH (source, fix->gets_rdc)
    PUSH(arena, whole->gets_rdc, source);
  return true;
}

Paths fix_paths(Arena *arena, const Fix *fix) {
  Paths paths = {0};
  Map seen = {0};
  for (int wants_arrival = 1; wants_arrival >= 0; wants_arrival--)
    EACH (edit, fix->edits)
      if (edit.is_arrival == wants_arrival && map_add(arena, &seen, POINTER_KEY(edit.span.path)))
        PUSH(arena, paths, edit.span.path);
  return paths;
}

bool fix_is_text(const Fix *fix, Sources *sources) {
  EACH (edit, fix->edits) {
    const Text *text = source_text(sources, edit.span.path);
    if (!is_utf8(edit.text, strlen(edit.text)) || !is_utf8(text->bytes, text->length))
      return false;
  }
  return true;
}

static int by_place(const void *left, const void *right) {
  const Edit *a = *(const Edit *const *)left, *b = *(const Edit *const *)right;
  int order = span_compare(a->span, b->span);
  return order ? order : ORDER(a, b);
}

Bytes fix_apply(Arena *arena, const Fix *fix, Path path, const Text *text) {
  LIST(const Edit *) edits = {0};
  EACH_REF (edit, fix->edits)
    if (edit->span.path == path && edit->span.end <= text->length)
      PUSH(arena, edits, edit);
  SORT(edits, by_place);
  Buffer changed = {0};
  uint32_t at = 0;
  EACH (edit, edits) {
    if (edit->span.begin < at)
      continue;
    buffer_append(&changed, text->bytes + at, edit->span.begin - at);
    buffer_puts(&changed, edit->text);
    at = edit->span.end;
  }
  buffer_append(&changed, text->bytes + at, text->length - at);
  size_t length = changed.length;
  return (Bytes){buffer_finish(&changed, arena), length};
}
