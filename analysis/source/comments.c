#include "analysis/source/comments.h"

#include "analysis/source/lexer.h"
#include "base/buffer.h"
#include "base/strings.h"

#include <string.h>

enum { LONGEST_HEAD_LINES = 4, LONGEST_COMMENT_LINES = 400, SHOWN_BYTES = 1200 };

static const char *trimmed_line(Arena *arena, const Text *text, uint32_t line) {
  uint32_t end = text_line_end(text, line), begin = text_line_start(text, line);
  begin += (uint32_t)strspn(text->bytes + begin, " \t");
  while (end > begin && strchr(" \t", text->bytes[end - 1]))
    end--;
  return text_slice(arena, text, begin, end > begin ? end : begin);
}

static const char *without_markers(Arena *arena, const char *line) {
  line += strspn(line, "/*!<");
  line += *line == ' ';
  size_t length = strlen(line) - (ends_with(line, "*/") ? 2 : 0);
  while (length && strchr(" *", line[length - 1]))
    length--;
  return arena_strndup(arena, line, length);
}

/* Doxygen's inline commands go, and its first section ends the text. */
static bool add_line(Buffer *comment, const char *line) {
  if (starts_with(line, "cudalens:") || starts_with(line, "\\ingroup"))
    return true;
  for (const char *at = line; *at; at++) {
    size_t length = *at == '\\' || *at == '@' ? strspn(at + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
    bool is_inline = length && (length == 1 || starts_with(at + 1, "brief") || starts_with(at + 1, "ref"));
    if (length && !is_inline && at == line)
      return false;
    if (is_inline)
      at += length + (at[length + 1] == ' ');
    else
      buffer_putc(comment, *at);
  }
  buffer_putc(comment, '\n');
  return comment->length < SHOWN_BYTES;
}

static Strings lines_above(Arena *arena, const Text *text, uint32_t line) {
  Strings reversed = {0};
  /* A template head or a return type may stand on lines of its own. */
  for (int skipped = 0; line && skipped < LONGEST_HEAD_LINES; skipped++, line--) {
    const char *above = trimmed_line(arena, text, line - 1);
    if (!*above || *above == '#' || strstr(above, "//") || ends_with(above, "*/") || strpbrk(above, ";{}") ||
        ends_with(above, ":") || ends_with(above, ","))
      break;
  }
  bool is_in_block = false;
  for (; line && reversed.count < LONGEST_COMMENT_LINES; line--) {
    const char *above = trimmed_line(arena, text, line - 1);
    is_in_block |= !reversed.count && ends_with(above, "*/");
    if (!is_in_block && !starts_with(above, "//"))
      break;
    PUSH(arena, reversed, above);
    if (is_in_block && strstr(above, "/*"))
      return starts_with(above, "/*") ? reversed : (Strings){0};
  }
  return reversed;
}

const char *doc_comment(Arena *arena, Sources *sources, Span name) {
  const Text *text = source_text(sources, name.path);
  uint32_t line = text_line_of(text, name.begin);
  Strings lines = lines_above(arena, text, line);
  Lexer lexer = lexer_start(text->bytes, text_line_start(text, line), text_line_end(text, line));
  for (Token token = lexer_next(&lexer); !lines.count && token.kind != TOKEN_END; token = lexer_next(&lexer))
    if (token.kind == TOKEN_COMMENT && token.begin >= name.end)
      PUSH(arena, lines, token_text(arena, token));
  Buffer comment = {0};
  for (uint32_t i = lines.count; i > 0; i--)
    if (!add_line(&comment, without_markers(arena, lines.items[i - 1])))
      break;
  while (comment.length && comment.bytes[comment.length - 1] == '\n')
    comment.length--;
  const char *whole = buffer_finish(&comment, arena);
  return whole + strspn(whole, "\n");
}
