#include "analysis/edits/locate.h"

#include "analysis/edits/syntax.h"
#include "base/strings.h"

/* Braces around a declaration would end its scope. */
static bool can_stand_in_braces(Check *check, Tokens statement) {
  if (statement.count < 3 || !token_is(LAST(statement), ";"))
    return false;
  bool is_launch = false;
  EACH (token, statement) {
    if (token.in_directive)
      return false;
    is_launch |= starts_with(token.text, "<<<");
  }
  return statement.items[0].kind == TOKEN_IDENTIFIER &&
         !is_word_in(token_text(&check->scratch, statement.items[0]),
                     "if for while switch return decltype") &&
         (token_is(statement.items[1], "(") || token_is(statement.items[1], "=") ||
          (is_launch && token_is(statement.items[1], "<")));
}

static Tokens statement_around(Check *check, Span body, Span name) {
  Tokens before =
      span_tokens(&check->scratch, check->sources, (Span){name.path, body.begin, name.begin, false});
  uint32_t start = body.begin;
  int parentheses = 0;
  EACH (token, before) {
    parentheses += token_is(token, "(") - token_is(token, ")");
    if (!parentheses && (token_is(token, ";") || token_is(token, "{") || token_is(token, "}")))
      start = token.end;
  }
  return tokens_until(&check->scratch, source_text(check->sources, name.path), start, ";");
}

static const char *pointer_declaration(Arena *arena, const Variable *symbol, const char *pointer,
                                       bool decays) {
  const Type *target = decays ? symbol->type->element : symbol->type;
  if (type_is_number(target) && !symbol->is_const && !strpbrk(target->name, ":("))
    return arena_printf(arena, "%s *%s", target->name, pointer);
  return arena_printf(arena, decays ? "decltype(&%s[0]) %s" : "decltype(&%s) %s", symbol->name, pointer);
}

Fix locate_symbol(Check *check, const Access *access) {
  Arena *arena = check->arena;
  const Variable *symbol = access->variable;
  const Declaration *function = access->function ? definition_in(access->function->declarations) : NULL;
  Fix fix = {.title = "Get the address from cudaGetSymbolAddress"};
  if (!function || access->function->sides != SIDE_HOST || access->name.in_macro || symbol->is_template ||
      !span_contains(function->value, access->name))
    return fix;
  const char *pointer = arena_printf(arena, "%s_address", symbol->name);
  Tokens statement = statement_around(check, function->value, access->name);
  const Token *name = NULL;
  EACH_REF (token, statement)
    name = token->begin == access->name.begin && token > statement.items ? token : name;
  if (!name || !can_stand_in_braces(check, statement) || token_is(name[-1], "::") ||
      find_token(statement, pointer))
    return fix;
  bool is_whole = token_is(name[-1], "&") && !token_is(name[1], "[") && !token_is(name[1], ".");
  bool decays = symbol->type->kind == TYPE_ARRAY && !is_whole;
  const Text *text = source_text(check->sources, access->name.path);
  Span whole = {.path = access->name.path, .begin = statement.items[0].begin, .end = LAST(statement).end};
  /* One edit, so that the fix for another symbol of the statement waits for the next round. */
  fix_replace(arena, &fix, whole,
              arena_printf(arena, "{ %s; cudaGetSymbolAddress((void **)&%s, %s); %s%s%s }",
                           pointer_declaration(arena, symbol, pointer, decays), pointer, symbol->name,
                           text_slice(arena, text, whole.begin, is_whole ? name[-1].begin : name->begin),
                           is_whole || decays ? pointer : arena_printf(arena, "(*%s)", pointer),
                           text_slice(arena, text, name->end, whole.end)));
  return fix;
}
