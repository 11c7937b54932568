/* Layouts as text. */
#include "analysis/ide/layout.h"

#include "analysis/source/wording.h"
#include "base/strings.h"

#include <inttypes.h>

enum { VIEW_LIMIT = 4, NOTE_COLUMN = 22 };

/* One member across the views. */
typedef struct {
  const LayoutRow *first;
  const LayoutRow *in_view[VIEW_LIMIT]; /* NULL where a view lacks it */
} Line;
typedef LIST(Line) Lines;

typedef struct {
  int offset, size;
} Widths;

static Lines merge_views(Arena *arena, Layouts layouts) {
  Lines lines = {0};
  for (uint32_t view = 0; view < layouts.count; view++) {
    uint32_t next = 0;
    EACH_REF (row, layouts.items[view].rows) {
      uint32_t at = next;
      while (at < lines.count && lines.items[at].first->key != row->key)
        at++;
      if (at == lines.count) {
        at = next;
        PUSH(arena, lines, (Line){0});
        memmove(lines.items + at + 1, lines.items + at, (lines.count - 1 - at) * sizeof(Line));
        lines.items[at] = (Line){.first = row};
      }
      lines.items[at].in_view[view] = row;
      next = at + 1;
    }
  }
  return lines;
}

static Lines no_deeper_than(Arena *arena, Lines lines, uint32_t depth) {
  Lines kept = {0};
  EACH (line, lines)
    if (line.first->depth <= depth)
      PUSH(arena, kept, line);
  return kept;
}

static Lines fold(Arena *arena, Lines lines, uint32_t limit) {
  uint32_t depth = 0;
  EACH (line, lines)
    depth = line.first->depth > depth ? line.first->depth : depth;
  /* An array's own row says too little to stand alone. */
  uint32_t least = no_deeper_than(arena, lines, 0).count == 1;
  while (lines.count > limit && depth > least)
    lines = no_deeper_than(arena, lines, --depth);
  return lines;
}

static const char *offset_cell(Arena *arena, const LayoutRow *row) {
  if (!row || row->bit_offset == UNKNOWN)
    return row ? "?" : "-";
  return row->bit_offset % 8 || (row->bit_size > 0 && row->bit_size % 8)
             ? arena_printf(arena, "%" PRId64 ":%" PRId64, row->bit_offset / 8, row->bit_offset % 8)
             : arena_printf(arena, "%" PRId64, row->bit_offset / 8);
}

static const char *size_cell(Arena *arena, const LayoutRow *row) {
  if (!row || row->bit_size == UNKNOWN)
    return row ? "?" : "-";
  return row->bit_size % 8 ? count_text(arena, row->bit_size, "bit", "bits")
                           : arena_printf(arena, "%" PRId64, row->bit_size / 8);
}

static int wider(int width, const char *cell) {
  return (int)strlen(cell) > width ? (int)strlen(cell) : width;
}

static Widths widths_of(Arena *arena, Lines lines, Layouts layouts, uint32_t view) {
  Widths widths = {(int)strlen("offset"), (int)strlen("size")};
  EACH (line, lines) {
    widths.offset = wider(widths.offset, offset_cell(arena, line.in_view[view]));
    widths.size = wider(widths.size, size_cell(arena, line.in_view[view]));
  }
  if (layouts.count > 1)
    widths.offset = wider(widths.offset + 2 + widths.size, layouts.items[view].label) - 2 - widths.size;
  return widths;
}

static bool differs(const Line *line, uint32_t view_count) {
  for (uint32_t view = 0; view < view_count; view++) {
    const LayoutRow *row = line->in_view[view];
    if (!row || row->bit_offset != line->first->bit_offset || row->bit_size != line->first->bit_size)
      return true;
  }
  return false;
}

/* A member whose type is spelled otherwise in another view shows both. */
static const char *line_label(Arena *arena, const Line *line, uint32_t view_count) {
  Strings labels = {0};
  for (uint32_t view = 0; view < view_count; view++)
    if (line->in_view[view])
      strings_add(arena, &labels, line->in_view[view]->label);
  return arena_printf(arena, "%*s%s", (int)line->first->depth * 2, "", strings_join(arena, labels, " | "));
}

static void put_label(Buffer *text, const char *label, Strings notes, Arena *arena) {
  if (notes.count)
    buffer_printf(text, "%-*s  %s", NOTE_COLUMN - 2, label, strings_join(arena, notes, " · "));
  else
    buffer_puts(text, label);
}

static void put_heading(Buffer *text, Layouts layouts, const Widths *widths) {
  for (uint32_t view = 0; layouts.count > 1 && view < layouts.count; view++)
    buffer_printf(text, "%*s%s", widths[view].offset + 2 + widths[view].size, layouts.items[view].label,
                  view + 1 < layouts.count ? "  " : "\n");
  for (uint32_t view = 0; view < layouts.count; view++)
    buffer_printf(text, "%*s  %*s  ", widths[view].offset, "offset", widths[view].size, "size");
  buffer_puts(text, "member");
}

/* The first of `limit` lines among which is the marked one. */
static uint32_t first_shown(Lines lines, uint32_t limit, Span marked) {
  for (uint32_t i = limit; marked.path && i < lines.count; i++)
    if (span_equal(lines.items[i].first->span, marked))
      return i + limit / 2 < lines.count ? i - limit / 2 : lines.count - limit;
  return 0;
}

char *layout_table(Arena *arena, Layouts layouts, TableOptions options) {
  uint32_t more_views = layouts.count > VIEW_LIMIT ? layouts.count - VIEW_LIMIT : 0;
  layouts.count -= more_views;
  uint32_t limit = options.row_limit ? options.row_limit : UINT32_MAX;
  Lines lines = fold(arena, merge_views(arena, layouts), limit);
  Widths widths[VIEW_LIMIT] = {0};
  for (uint32_t view = 0; view < layouts.count; view++)
    widths[view] = widths_of(arena, lines, layouts, view);
  Buffer text = {0};
  put_heading(&text, layouts, widths);

  uint32_t begin = first_shown(lines, limit, options.marked);
  uint32_t end = lines.count - begin > limit ? begin + limit : lines.count;
  if (begin)
    buffer_printf(&text, "\n… %s before", count_text(arena, begin, "row", "rows"));
  for (uint32_t i = begin; i < end; i++) {
    const Line *line = &lines.items[i];
    buffer_putc(&text, '\n');
    for (uint32_t view = 0; view < layouts.count; view++)
      buffer_printf(&text, "%*s  %*s  ", widths[view].offset, offset_cell(arena, line->in_view[view]),
                    widths[view].size, size_cell(arena, line->in_view[view]));
    Strings notes = {0};
    if (options.marked.path && span_equal(line->first->span, options.marked))
      PUSH(arena, notes, "◀");
    if (differs(line, layouts.count))
      PUSH(arena, notes, "differs");
    if (i + 1 == end && layouts.count == 1 && layouts.items[0].sides == SIDE_BOTH)
      PUSH(arena, notes, "host and device agree");
    put_label(&text, line_label(arena, line, layouts.count), notes, arena);
  }
  if (end < lines.count)
    buffer_printf(&text, "\n… %s", count_text(arena, lines.count - end, "more row", "more rows"));
  if (more_views)
    buffer_printf(&text, "\n… %s in other units",
                  count_text(arena, more_views, "more layout", "more layouts"));
  return buffer_finish(&text, arena);
}

static const char *size_and_alignment(Arena *arena, const Type *type) {
  const char *size = bytes_text(arena, type->size);
  return type->alignment > 0 ? arena_printf(arena, "%s, aligned to %" PRId64, size, type->alignment) : size;
}

char *layout_size_text(Arena *arena, Layouts layouts) {
  Strings distinct = {0}, labelled = {0};
  EACH (layout, layouts) {
    const char *text = size_and_alignment(arena, layout.type);
    strings_add(arena, &distinct, text);
    PUSH(arena, labelled, arena_printf(arena, "%s: %s", layout.label ? layout.label : "", text));
  }
  return strings_join(arena, distinct.count == 1 ? distinct : labelled, " · ");
}
