#include "analysis/edits/locate.h"

#include "analysis/findings/syntax.h"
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
  if (type_is_number(target) && !strchr(symbol->qualified_name, ':') && !symbol->is_const &&
      !strpbrk(target->name, ":("))
    return arena_printf(arena, "%s *%s", target->name, pointer);
  return arena_printf(arena, decays ? "decltype(&%s[0]) %s" : "decltype(&%s) %s", symbol->name, pointer);
}

static bool names_whole_address(const Token *name) {
  return token_is(name[-1], "&") && !token_is(name[1], "[") && !token_is(name[1], ".");
}

/* The statement, with `pointer` where it has `name`. */
static const char *through_pointer(Arena *arena, const Text *text, Span whole, const Token *name,
                                   const char *pointer, bool is_array) {
  bool is_member = token_is(name[1], ".");
  uint32_t begin = names_whole_address(name) ? name[-1].begin : name->begin,
           end = is_member ? name[1].end : name->end;
  const char *use = is_member                               ? arena_printf(arena, "%s->", pointer)
                    : is_array || names_whole_address(name) ? pointer
                                                            : arena_printf(arena, "(*%s)", pointer);
  return arena_printf(arena, "%s%s%s", text_slice(arena, text, whole.begin, begin), use,
                      text_slice(arena, text, end, whole.end));
}

/* The fix for another symbol of the statement has given it a block already. */
static bool has_own_block(Check *check, const Text *text, Span whole, const char *pointer) {
  const char *before = text_slice(&check->scratch, text, 0, whole.begin), *block = strrchr(before, '{');
  Lexer after = lexer_start(text->bytes, whole.end, text->length);
  return block && token_is(lexer_next_code(&after), "}") && strstr(block, "_address;") &&
         !strchr(block, '}') && !strstr(block, pointer);
}

static const char *laid_out(Check *check, const Text *text, Span body, Span whole, Strings statements,
                            const char *pointer) {
  Arena *arena = check->arena;
  const char *outer = indentation_at(arena, text, whole.begin);
  bool starts_line = whole.begin == text_line_start(text, text_line_of(text, whole.begin)) + strlen(outer);
  if (!starts_line)
    return arena_printf(arena, "{ %s }", strings_join(arena, statements, " "));
  bool needs_block = !has_own_block(check, text, whole, pointer);
  Lexer first = lexer_start(text->bytes, body.begin + 1, text->length);
  const char *inside = indentation_at(arena, text, lexer_next_code(&first).begin);
  const char *step = inside + strnlen(inside, strlen(indentation_at(arena, text, body.begin)));
  const char *gap = arena_printf(arena, "\n%s%s", outer, needs_block ? step : "");
  const char *lines = strings_join(arena, statements, gap);
  return with_line_breaks_of(arena, text,
                             needs_block ? arena_printf(arena, "{%s%s\n%s}", gap, lines, outer) : lines);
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
  bool decays = symbol->type->kind == TYPE_ARRAY && !names_whole_address(name);
  const Text *text = source_text(check->sources, access->name.path);
  Span whole = {.path = access->name.path, .begin = statement.items[0].begin, .end = LAST(statement).end};
  Strings statements = {0};
  PUSH(arena, statements, arena_printf(arena, "%s;", pointer_declaration(arena, symbol, pointer, decays)));
  PUSH(arena, statements,
       arena_printf(arena, "cudaGetSymbolAddress((void **)&%s, %s);", pointer, symbol->name));
  PUSH(arena, statements, through_pointer(arena, text, whole, name, pointer, decays));
  /* One edit, so that the fix for another symbol of the statement waits for the next round. */
  fix_replace(arena, &fix, whole, laid_out(check, text, function->value, whole, statements, pointer));
  return fix;
}
