#include "analysis/source/directives.h"

#include "base/strings.h"

static bool starts_its_line(const char *bytes, const char *at) {
  while (at > bytes && (at[-1] == ' ' || at[-1] == '\t'))
    at--;
  return at == bytes || at[-1] == '\n' || at[-1] == '\r' ||
         (at == bytes + 3 && starts_with(bytes, "\xEF\xBB\xBF"));
}

Directives directives_in(Arena *arena, const char *bytes, uint32_t length) {
  Directives directives = {0};
  for (const char *at = bytes; (at = memchr(at, '#', length - (size_t)(at - bytes)));) {
    Directive directive = {.begin = (uint32_t)(at - bytes), .end = (uint32_t)(at - bytes) + 1};
    if (starts_its_line(bytes, at)) {
      Lexer lexer = lexer_start(bytes, directive.begin, length);
      lexer_next(&lexer);
      directive.keyword = lexer_next_code(&lexer);
      for (Token token = directive.keyword; token.in_directive && !token.starts_line;
           token = lexer_next_code(&lexer)) {
        if (token.kind == TOKEN_IDENTIFIER && token.begin != directive.keyword.begin)
          PUSH(arena, directive.words, token);
        directive.end = token.end;
      }
      if (directive.keyword.begin < directive.end)
        PUSH(arena, directives, directive);
    }
    at = bytes + directive.end;
  }
  return directives;
}

bool directive_opens(const Directive *directive) {
  return starts_with(directive->keyword.text, "if");
}

bool directive_tests(const Directive *directive) {
  return directive_opens(directive) || starts_with(directive->keyword.text, "elif");
}

bool directive_closes(const Directive *directive) {
  return token_is(directive->keyword, "endif");
}

void add_macro_words(Arena *arena, Map *names, Directives directives) {
  EACH (directive, directives)
    if (directive.words.count && token_is(directive.keyword, "define") &&
        map_get(names, token_hash(directive.words.items[0])))
      EACH (word, directive.words)
        map_add(arena, names, token_hash(word));
}
