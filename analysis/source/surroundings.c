#include "analysis/source/surroundings.h"

#include "base/strings.h"

#include <string.h>

bool is_launch_bracket(Tokens tokens, uint32_t first, const char *sign) {
  return first < tokens.count && tokens.count - first > 2 && token_is(tokens.items[first], sign) &&
         token_is(tokens.items[first + 1], sign) && token_is(tokens.items[first + 2], sign);
}

static bool is_sign(Token token, const char *signs) {
  return token.kind == TOKEN_PUNCTUATION && token.end == token.begin + 1 && *token.text &&
         strchr(signs, *token.text);
}

static bool is_unfinished(Token token) {
  const char *last = token.text + (token.end - token.begin) - 1;
  if (token.kind == TOKEN_COMMENT)
    return token.text[1] == '/' || token.end - token.begin < 4 || !starts_with(last - 1, "*/");
  return token.kind == TOKEN_STRING && (last == token.text || !strchr("\"'", *last));
}

static void read_tokens(Arena *arena, const Text *text, Surroundings *around) {
  Lexer lexer = lexer_start(text->bytes, 0, around->word_begin);
  Token last = {0};
  bool is_in_include = false;
  for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; last = token, token = lexer_next(&lexer)) {
    is_in_include = token.in_directive && !token.starts_line && (is_in_include || token_is(token, "include"));
    if (token.kind != TOKEN_COMMENT && !token.in_directive)
      PUSH(arena, around->before, token);
    around->directive.count = token.starts_line ? 0 : around->directive.count;
    if (token.kind != TOKEN_COMMENT && token.in_directive)
      PUSH(arena, around->directive, token);
  }
  bool is_on_same_line = text_line_of(text, last.end) == text_line_of(text, around->word_begin);
  around->directive.count = is_on_same_line ? around->directive.count : 0;
  bool is_in_number = last.kind == TOKEN_NUMBER && last.end == around->word_begin;
  around->is_in_code = !(is_in_include && is_on_same_line) && !is_in_number &&
                       !(last.text && last.end == around->word_begin && is_unfinished(last));
  around->follows_member_access =
      last.text && (token_is(last, ".") || token_is(last, "->") || token_is(last, "::"));
}

static bool names_side(Tokens head) {
  EACH (token, head)
    if (token_is(token, "__global__") || token_is(token, "__device__") || token_is(token, "__host__"))
      return true;
  return false;
}

/* The name before the first parenthesis that is no attribute's; NULL for a class, a namespace or a list. */
static const Token *function_in(Tokens head) {
  for (uint32_t i = 1; i < head.count; i++) {
    Token name = head.items[i - 1];
    if (token_is(name, "struct") || token_is(name, "namespace") ||
        (token_is(name, "class") && (i < 2 || !is_sign(head.items[i - 2], "<,"))))
      return NULL;
    if (token_is(head.items[i], "(") &&
        !(starts_with(name.text, "__") && starts_with(name.text + (name.end - name.begin) - 2, "__")))
      return &head.items[i - 1];
  }
  return NULL;
}

static void find_function(Arena *arena, Surroundings *around) {
  LIST(Tokens) heads = {0};
  Tokens tokens = around->before;
  for (uint32_t i = 0, start = 0; i < tokens.count; i++) {
    if (is_sign(tokens.items[i], "{"))
      PUSH(arena, heads, (Tokens){tokens.items + start, i - start, 0});
    heads.count -= heads.count && is_sign(tokens.items[i], "}");
    start = is_sign(tokens.items[i], "{};") ? i + 1 : start;
  }
  EACH (head, heads) {
    bool is_outermost = !around->function && (around->function = function_in(head));
    if (is_outermost)
      around->first_token = (uint32_t)(head.items - tokens.items);
    if (is_outermost || (around->function && names_side(head)))
      around->head = head;
  }
}

/* Steps back from the token at `after` over a launch's brackets and template arguments, to a name. */
static const Token *name_before(Tokens tokens, uint32_t after) {
  if (after >= 3 && is_launch_bracket(tokens, after - 3, ">")) {
    uint32_t opener = after - 3;
    while (opener && !is_launch_bracket(tokens, opener, "<") && !is_sign(tokens.items[opener], ";"))
      opener--;
    after = is_launch_bracket(tokens, opener, "<") ? opener : after;
  }
  for (int depth = 0;
       after && (depth || is_sign(tokens.items[after - 1], ">")) && !is_sign(tokens.items[after - 1], ";{}");
       after--)
    depth += is_sign(tokens.items[after - 1], ">") - is_sign(tokens.items[after - 1], "<");
  return after && tokens.items[after - 1].kind == TOKEN_IDENTIFIER ? &tokens.items[after - 1] : NULL;
}

static void find_call(Surroundings *around) {
  Tokens tokens = around->before;
  int depth = 0, launches = 0;
  for (uint32_t i = tokens.count; i-- > 0;) {
    Token token = tokens.items[i];
    if (around->callee || is_sign(token, ";"))
      return;
    depth += is_sign(token, ")]}") - is_sign(token, "([{");
    launches += !depth && is_launch_bracket(tokens, i, ">") &&
                (i + 3 == tokens.count || is_sign(tokens.items[i + 3], "("));
    around->argument += !depth && !launches && is_sign(token, ",");
    around->is_in_launch = !depth && is_launch_bracket(tokens, i, "<") && launches-- == 0;
    if (around->is_in_launch || (depth < 0 && is_sign(token, "(")))
      around->callee = name_before(tokens, i);
    if (depth < 0 && !around->callee)
      depth = launches = (int)(around->argument = 0);
  }
}

Surroundings surroundings_at(Arena *arena, const Text *text, uint32_t offset) {
  Surroundings around = {.word_begin = offset, .word_end = offset};
  while (around.word_begin > text_line_start(text, 0) &&
         is_identifier_byte(text->bytes[around.word_begin - 1]))
    around.word_begin--;
  while (around.word_end < text->length && is_identifier_byte(text->bytes[around.word_end]))
    around.word_end++;
  read_tokens(arena, text, &around);
  around.is_in_code &= around.word_begin == offset || !strchr("0123456789", text->bytes[around.word_begin]);
  find_function(arena, &around);
  find_call(&around);
  return around;
}
