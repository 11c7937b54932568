#include "analysis/project/build/python/tokens.h"

#include "analysis/source/lexer.h"
#include "base/buffer.h"
#include "base/strings.h"

/* `prefix` is what stands before the quote, as the r of r"...". Returns the end. */
static const char *read_string(Arena *arena, const char *at, const char *prefix, PyToken *token) {
  size_t quotes = at[1] == *at && at[2] == *at ? 3 : 1;
  const char *closer = arena_strndup(arena, at, quotes);
  Buffer value = {0};
  for (at += quotes; *at && !starts_with(at, closer) && (quotes == 3 || *at != '\n'); at++) {
    bool is_escape = *at == '\\' && at[1];
    if (is_escape && (strpbrk(prefix, "rR") || !strchr("\\'\"nt\n", at[1])))
      buffer_putc(&value, '\\');
    at += is_escape;
    bool is_letter = is_escape && !strpbrk(prefix, "rR") && strchr("nt", *at);
    if (!is_escape || *at != '\n')
      buffer_putc(&value, (char)(!is_letter ? *at : *at == 'n' ? '\n' : '\t'));
  }
  token->kind = strpbrk(prefix, "fF") ? PY_FORMAT : PY_STRING;
  token->text = buffer_finish(&value, arena);
  return starts_with(at, closer) ? at + quotes : at;
}

static const char *read_token(Arena *arena, const char *at, PyToken *token) {
  const char *end = at;
  bool is_number = *at >= '0' && *at <= '9';
  while (is_identifier_byte(*end) || (is_number && *end == '.'))
    end++;
  if ((*end == '"' || *end == '\'') && strspn(at, "rRbBfFuU") == (size_t)(end - at))
    return read_string(arena, end, arena_strndup(arena, at, (size_t)(end - at)), token);
  token->kind = is_number ? PY_NUMBER : end > at ? PY_WORD : PY_SIGN;
  if (end == at) {
    end += 1 + ((strchr("*/<>", *at) && at[1] == *at) || starts_with(at, "->"));
    end += *end == '=' && strchr("+-*/%|&^<>=!:", *at);
  }
  token->text = arena_strndup(arena, at, (size_t)(end - at));
  return end;
}

PyTokens python_tokens(Arena *arena, const char *text, uint32_t first_line) {
  PyTokens tokens = {0};
  PyToken token = {.line = first_line};
  const char *line_start = text;
  int depth = 0;
  for (const char *at = text, *end;; at = end) {
    bool starts_line = !tokens.count || LAST(tokens).kind == PY_NEWLINE;
    end = at + (*at == '#' ? strcspn(at, "\n") : starts_with(at, "\\\n") ? 2 : 1);
    if ((!*at || (*at == '\n' && !depth)) && !starts_line)
      PUSH(arena, tokens, (PyToken){PY_NEWLINE, "", token.line, token.indent});
    if (!*at)
      break;
    if (!strchr(" \t\r\n#\\", *at)) {
      token.indent = starts_line ? (uint32_t)(at - line_start) : token.indent;
      end = read_token(arena, at, &token);
      depth += token.kind != PY_SIGN ? 0 : strchr("([{", *at) ? 1 : -(depth && strchr(")]}", *at));
      PUSH(arena, tokens, token);
    }
    for (; at < end; at++)
      if (*at == '\n') {
        token.line++;
        line_start = at + 1;
      }
  }
  PUSH(arena, tokens, (PyToken){PY_END, "", token.line, 0});
  return tokens;
}
