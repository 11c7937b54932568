#include "analysis/source/suppression.h"

#include "analysis/source/lexer.h"
#include "base/strings.h"

#define MARK "cudalens:"

typedef struct {
  Strings rules;
  uint32_t line; /* from 0 */
  bool is_for_file;
} Directive;
typedef LIST(Directive) Directives;

/* `lexer` is a copy, standing after the comment. */
static uint32_t silenced_line(const Text *text, Token comment, Lexer lexer) {
  Token next = lexer_next_code(&lexer);
  return text_line_of(text, comment.starts_line ? next.begin : comment.begin);
}

static void read_comment(Arena *arena, const Text *text, Token comment, Lexer lexer, Directives *directives) {
  for (const char *at = token_text(arena, comment); (at = strstr(at, MARK));) {
    at += strlen(MARK);
    at += strspn(at, " \t");
    const char *for_file = after_prefix(at, "ignore-file[");
    const char *rules = for_file ? for_file : after_prefix(at, "ignore[");
    const char *end = rules ? strchr(rules, ']') : NULL;
    if (end)
      PUSH(arena, *directives,
           (Directive){strings_split(arena, arena_strndup(arena, rules, (size_t)(end - rules)), ", \t"),
                       silenced_line(text, comment, lexer), for_file != NULL});
  }
}

static Directives *read_directives(Arena *arena, const Text *text) {
  Directives *directives = NEW(arena, Directives);
  if (!strstr(text->bytes, MARK))
    return directives;
  Lexer lexer = lexer_start(text->bytes, 0, text->length);
  for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer))
    if (token.kind == TOKEN_COMMENT)
      read_comment(arena, text, token, lexer, directives);
  return directives;
}

bool is_suppressed(Suppressions *suppressions, Span span, const char *rule) {
  const Text *text = source_text(suppressions->sources, span.path);
  Directives *directives = map_get(&suppressions->files, POINTER_KEY(span.path));
  if (!directives) {
    directives = read_directives(suppressions->arena, text);
    map_put(suppressions->arena, &suppressions->files, POINTER_KEY(span.path), directives);
  }
  EACH (directive, *directives)
    if ((directive.is_for_file || directive.line == text_line_of(text, span.begin)) &&
        strings_contain(directive.rules, rule))
      return true;
  return false;
}
