#include "analysis/source/suppression.h"

#include "analysis/source/lexer.h"
#include "base/strings.h"

#define SEPARATORS ", \t"

/* `lexer` is a copy, standing after the comment. */
static uint32_t silenced_line(const Text *text, Token comment, Lexer lexer) {
  Token next = lexer_next_code(&lexer);
  return text_line_of(text, comment.starts_line ? next.begin : comment.begin);
}

/* `model` has the comment's span and the line that it silences. */
static void read_comment(Arena *arena, const char *comment, Suppression model, FileSuppressions *found) {
  for (const char *at = comment; (at = strstr(at, SUPPRESSION_MARK));) {
    at += strlen(SUPPRESSION_MARK);
    at += strspn(at, " \t");
    const char *for_file = after_prefix(at, "ignore-file"),
               *rest = for_file ? for_file : after_prefix(at, "ignore");
    if (!rest || is_identifier_byte(*rest))
      continue;
    const char *end = *rest == '[' ? strchr(rest, ']') : NULL;
    Strings rules =
        strings_split(arena, end ? arena_strndup(arena, rest + 1, (size_t)(end - rest - 1)) : "", SEPARATORS);
    if (!rules.count)
      PUSH(arena, rules, "");
    EACH (rule, rules) {
      const char *name = *rule ? strstr(rest, rule) : at;
      rest = *rule ? name + strlen(rule) : rest;
      Suppression suppression = {rule, model.span, model.line, for_file != NULL, false};
      suppression.span.begin = model.span.begin + (uint32_t)(name - comment);
      suppression.span.end = model.span.begin + (uint32_t)(rest - comment);
      PUSH(arena, *found, suppression);
    }
  }
}

FileSuppressions suppressions_in(Suppressions *suppressions, Path path) {
  Arena *arena = suppressions->arena;
  FileSuppressions *found = map_get(&suppressions->files, POINTER_KEY(path));
  if (found)
    return *found;
  map_put(arena, &suppressions->files, POINTER_KEY(path), found = NEW(arena, FileSuppressions));
  const Text *text = source_text(suppressions->sources, path);
  Lexer lexer = lexer_start(text->bytes, 0, strstr(text->bytes, SUPPRESSION_MARK) ? text->length : 0);
  for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
    const char *comment = token.kind == TOKEN_COMMENT ? token_text(arena, token) : "";
    if (strstr(comment, SUPPRESSION_MARK))
      read_comment(arena, comment,
                   (Suppression){.span = {.path = path, .begin = token.begin},
                                 .line = silenced_line(text, token, lexer)},
                   found);
  }
  return *found;
}

bool is_suppressed(Suppressions *suppressions, Span span, const char *rule) {
  FileSuppressions found = suppressions_in(suppressions, span.path);
  bool is_so = false;
  EACH_REF (suppression, found)
    if (string_equal(suppression->rule, rule) &&
        (suppression->is_for_file ||
         suppression->line == text_line_of(source_text(suppressions->sources, span.path), span.begin)))
      is_so = suppression->is_used = true;
  return is_so;
}
