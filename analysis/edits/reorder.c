#include "analysis/edits/reorder.h"

#include "analysis/findings/evidence.h"
#include "analysis/findings/syntax.h"
#include "base/strings.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
  Span lines; /* with the comments above it and after it */
  int64_t size, alignment;
} Row;
typedef LIST(Row) Rows;

static bool is_comment_line(const Text *text, uint32_t line) {
  const char *start = text->bytes + text_line_start(text, line);
  return starts_with(start + strspn(start, " \t"), "//");
}

/* Each statement must have its line to itself, and set no value. */
static bool read_rows(Check *check, const Type *type, Rows *rows) {
  const Text *text = source_text(check->sources, type->extent.path);
  EACH_REF (member, type->members) {
    if (!*member->name || member->bit_width || member->span.in_macro ||
        member->span.path != type->extent.path || member->type->size == UNKNOWN ||
        member->bit_offset / 8 % member->type->alignment)
      return false;
    if (rows->count && span_contains(LAST(*rows).lines, member->span)) {
      if (LAST(*rows).alignment != member->type->alignment)
        return false;
      LAST(*rows).size += member->type->size;
      continue;
    }
    uint32_t line = text_line_of(text, member->span.begin), first = line;
    while (first && is_comment_line(text, first - 1))
      first--;
    Span lines = {
        .path = member->span.path, .begin = text_line_start(text, first), .end = text_line_end(text, line)};
    Tokens tokens = span_tokens(&check->scratch, check->sources, lines);
    EACH_REF (token, tokens)
      if (token->kind == TOKEN_PUNCTUATION && token->end == token->begin + 1 &&
          strchr(token == &LAST(tokens) ? "{}=(:,[]" : ";{}=(:", *token->text))
        return false;
    const char *tail = text_slice(&check->scratch, text, lines.begin, lines.end);
    if (tokens.count < 3 || !token_is(LAST(tokens), ";") || tokens.items[0].begin == member->span.begin ||
        (strstr(tail, "/*") && !strstr(tail, "*/")))
      return false;
    PUSH(&check->scratch, *rows, (Row){lines, member->type->size, member->type->alignment});
  }
  return rows->count > 2;
}

/* Directives and access labels tie members to their places, and a constructor may rely on their order. */
static bool is_plain_body(Check *check, const Type *type, Rows rows) {
  Tokens tokens = span_tokens(&check->scratch, check->sources, type->extent);
  const char *name = span_text(&check->scratch, check->sources, type->span);
  EACH_REF (token, tokens) {
    bool is_between = rows.items[0].lines.begin <= token->begin && token->begin < LAST(rows).lines.end,
         is_in_row = false;
    EACH (row, rows)
      is_in_row |= span_touches(row.lines, row.lines.path, token->begin);
    if (token->in_directive || (is_between && !is_in_row) ||
        (token < &LAST(tokens) && token_is(*token, name) && token_is(token[1], "(")))
      return false;
  }
  return true;
}

static bool is_order_relied_on(Check *check, const Type *type) {
  const char *name = span_text(&check->scratch, check->sources, type->span);
  EACH (parsed, check->units) {
    if (!parsed->facts || parsed->is_stale)
      return true;
    if (!facts_file(parsed->facts, type->span.path))
      continue;
    EACH (other, parsed->facts->types)
      if (other->id == type->id && other->is_filled_in_order)
        return true;
    if (is_unclear_in(check, parsed->facts, name) || is_unclear_in(check, parsed->facts, type->name))
      return true;
  }
  return false;
}

static int widest_first(const void *left, const void *right) {
  const Row *a = left, *b = right;
  return a->alignment != b->alignment ? ORDER(b->alignment, a->alignment) : span_compare(a->lines, b->lines);
}

Fix reorder_members(Check *check, const Type *type) {
  Rows rows = {0}, sorted = {0};
  if (type->kind != TYPE_STRUCT || type->has_virtual_functions || strchr(type->name, '<') ||
      !read_rows(check, type, &rows) || !is_plain_body(check, type, rows))
    return (Fix){0};
  int64_t size = 0;
  EACH (row, rows) {
    PUSH(&check->scratch, sorted, row);
    size += row.size;
  }
  size = (size + type->alignment - 1) / type->alignment * type->alignment;
  if (size >= type->size || is_order_relied_on(check, type))
    return (Fix){0};
  SORT(sorted, widest_first);
  Fix fix = {.title = arena_printf(check->arena,
                                   "Reorder members to remove padding (%" PRId64 " → %" PRId64 " bytes)",
                                   type->size, size)};
  for (uint32_t i = 0; i < sorted.count; i++)
    if (!span_equal(rows.items[i].lines, sorted.items[i].lines))
      fix_replace(check->arena, &fix, rows.items[i].lines,
                  span_text(check->arena, check->sources, sorted.items[i].lines));
  return fix;
}
