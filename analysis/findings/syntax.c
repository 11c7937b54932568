#include "analysis/findings/syntax.h"

#include "base/strings.h"

Span span_of_token(Path path, Token token) {
  return (Span){.path = path, .begin = token.begin, .end = token.end};
}

Tokens span_tokens(Arena *arena, Sources *sources, Span span) {
  const Text *text = source_text(sources, span.path);
  return lex_code(arena, text->bytes, span.begin, span.end < text->length ? span.end : text->length);
}

const Token *find_token(Tokens tokens, const char *text) {
  EACH_REF (token, tokens)
    if (token_is(*token, text))
      return token;
  return NULL;
}

static bool is_one_of(Token token, const char *characters) {
  return token.kind == TOKEN_PUNCTUATION && token.end == token.begin + 1 && *token.text &&
         strchr(characters, *token.text);
}

int bracket_step(Token token) {
  return is_one_of(token, "([{") - is_one_of(token, ")]}");
}

Tokens tokens_until(Arena *arena, const Text *text, uint32_t offset, const char *stops) {
  Tokens tokens = {0};
  Lexer lexer = lexer_start(text->bytes, offset, text->length);
  int depth = 0;
  for (Token token = lexer_next_code(&lexer); token.kind != TOKEN_END; token = lexer_next_code(&lexer)) {
    PUSH(arena, tokens, token);
    if ((!depth && is_one_of(token, stops)) || (depth += bracket_step(token)) < 0)
      return tokens;
  }
  return (Tokens){0};
}

Spans arguments_after(Arena *arena, Sources *sources, Path path, uint32_t offset) {
  const Text *text = source_text(sources, path);
  Lexer lexer = lexer_start(text->bytes, offset, text->length);
  Spans arguments = {0};
  for (Token last = lexer_next_code(&lexer); token_is(last, arguments.count ? "," : "(");) {
    Tokens tokens = tokens_until(arena, text, last.end, ",");
    if (tokens.count < 2)
      return (Spans){0};
    last = LAST(tokens);
    PUSH(arena, arguments,
         (Span){.path = path, .begin = tokens.items[0].begin, .end = tokens.items[tokens.count - 2].end});
  }
  return arguments;
}

uint32_t statement_start(Sources *sources, Declaration declaration) {
  const Text *text = source_text(sources, declaration.extent.path);
  uint32_t end = declaration.extent.begin < text->length ? declaration.extent.begin : text->length,
           start = end;
  Lexer lexer = lexer_start(text->bytes, text_line_start(text, text_line_of(text, end)), end);
  for (Token token = lexer_next_code(&lexer); token.kind != TOKEN_END; token = lexer_next_code(&lexer))
    start = is_one_of(token, ";{}:/") ? end : start == end ? token.begin : start;
  return start;
}

Tokens variable_statement(Arena *arena, Sources *sources, Declaration declaration) {
  if (declaration.name.in_macro || declaration.name.path != declaration.extent.path)
    return (Tokens){0};
  Tokens tokens = tokens_until(arena, source_text(sources, declaration.name.path),
                               statement_start(sources, declaration), ";");
  int depth = 0;
  bool has_name = false;
  EACH_REF (token, tokens) {
    /* In parentheses it is a macro's argument, unless it is as in `float (*table[])(float)`. */
    bool is_bare = !depth || (depth == 1 && token_is(token[-1], "*") && token_is(token[-2], "("));
    has_name |= token->begin == declaration.name.begin && is_bare;
    depth += bracket_step(*token);
    if (token->in_directive && depth == 0)
      return (Tokens){0};
  }
  return has_name && token_is(LAST(tokens), ";") ? tokens : (Tokens){0};
}

bool is_conditional_at(Arena *arena, const Text *text, uint32_t offset) {
  Directives directives = directives_in(arena, text->bytes, offset < text->length ? offset : text->length);
  LIST(bool) open = {0};
  EACH_REF (directive, directives) {
    if (directive_opens(directive)) {
      const Directive *next = directive + 1 < directives.items + directives.count ? directive + 1 : NULL;
      bool is_guard = !open.count && directive->words.count && next && token_is(next->keyword, "define") &&
                      next->words.count &&
                      token_hash(next->words.items[0]) == token_hash(LAST(directive->words));
      bool is_for_cuda = directive->words.count && token_is(LAST(directive->words), "__CUDACC__") &&
                         !token_is(directive->keyword, "ifndef");
      PUSH(arena, open, !is_guard && !is_for_cuda);
    } else if (open.count && directive_closes(directive)) {
      open.count--;
    } else if (open.count && starts_with(directive->keyword.text, "el")) {
      LAST(open) = true;
    }
  }
  EACH (decides, open)
    if (decides)
      return true;
  return false;
}

const char *indentation_at(Arena *arena, const Text *text, uint32_t offset) {
  const char *line = text->bytes + text_line_start(text, text_line_of(text, offset));
  return arena_strndup(arena, line, strspn(line, " \t"));
}

const char *with_line_breaks_of(Arena *arena, const Text *text, const char *lines) {
  Buffer converted = {0};
  for (; *lines; lines++)
    if (*lines == '\n' || (*lines == '\r' && lines[1] != '\n'))
      buffer_puts(&converted, text_line_break(text));
    else if (*lines != '\r')
      buffer_putc(&converted, *lines);
  return buffer_finish(&converted, arena);
}
