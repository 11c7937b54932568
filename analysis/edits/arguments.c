#include "analysis/edits/arguments.h"

#include "analysis/findings/syntax.h"
#include "base/strings.h"

#include <inttypes.h>

static Span between(Path path, const Token *first, const Token *last) {
  return (Span){.path = path, .begin = first->begin, .end = last->end};
}

/* Whether a macro's use is all that stands between two separators of the call. */
static Span whole_between_separators(Check *check, Span call, Span argument) {
  Tokens tokens = span_tokens(&check->scratch, check->sources, call);
  for (uint32_t first = 1; first < tokens.count; first++) {
    if (tokens.items[first].begin != argument.begin || !strchr("(,<", *tokens.items[first - 1].text))
      continue;
    int depth = 0;
    for (const Token *token = tokens.items + first; token < &LAST(tokens); token++)
      if (!(depth += bracket_step(*token)) && token->end >= argument.end &&
          (token_is(token[1], ",") || token_is(token[1], ")") || starts_with(token[1].text, ">>>")))
        return between(call.path, tokens.items + first, token);
  }
  return (Span){0};
}

Span written_argument(Check *check, Witness witness, Site argument) {
  Span span = argument.place.end ? site_span(witness, argument) : (Span){0};
  EACH (site, witness.event->trace) {
    Span call = site_span(witness, site);
    if (site.routine == argument.routine && !call.in_macro && span_contains(call, span))
      return whole_between_separators(check, call, span);
  }
  return (Span){0};
}

static const Token *closing(const Token *opening, const Token *last) {
  int depth = 0;
  while ((depth += bracket_step(*opening)) > 0 && opening < last)
    opening++;
  return opening;
}

static const Token *after_cast(Arena *arena, const Token *first, const Token *last) {
  if (token_is(*first, "(")) {
    const Token *end = closing(first, last);
    bool is_cast = end < last && (end[1].kind == TOKEN_IDENTIFIER || token_is(end[1], "(") ||
                                  (token_is(end[1], "&") && token_is(end[-1], "*")));
    return is_cast ? end + 1 : NULL;
  }
  if (is_word_in(token_text(arena, *first), "static_cast reinterpret_cast const_cast"))
    for (const Token *token = first; token < last; token++)
      if (token_is(*token, "("))
        return closing(token, last) == last ? token : NULL;
  return NULL;
}

BarePointer bare_pointer(Check *check, Span argument) {
  Tokens tokens = span_tokens(&check->scratch, check->sources, argument);
  BarePointer bare = {0};
  if (!tokens.count)
    return bare;
  const Token *first = tokens.items, *last = &LAST(tokens);
  while (first < last) {
    const Token *operand = after_cast(&check->scratch, first, last);
    if (operand)
      first = operand;
    else if (token_is(*first, "(") && closing(first, last) == last && first + 1 < last)
      first++, last--;
    else if (token_is(*first, "&") && !bare.ampersand.path)
      bare.ampersand = span_of_token(argument.path, *first++);
    else
      break;
  }
  bare.core = between(argument.path, first, last);
  return bare;
}

WrittenPart written_part(Check *check, const Variable *variable, Span argument, int64_t offset) {
  WrittenPart part = {variable, bare_pointer(check, argument).core, {0}, offset};
  Tokens tokens = span_tokens(&check->scratch, check->sources, part.core);
  const Token *name = find_token(tokens, variable->name), *first = name;
  while (name && first > tokens.items && (token_is(first[-1], "::") || token_is(*first, "::")))
    first--;
  part.mention = name && !variable->is_template ? between(argument.path, first, name) : (Span){0};
  return part;
}

const char *part_name(Check *check, WrittenPart part) {
  return part.mention.path ? span_text(check->arena, check->sources, part.mention)
                           : part.variable->qualified_name;
}

const char *offset_text(Check *check, WrittenPart part) {
  Arena *arena = check->arena;
  Span rest = part.core;
  if (part.offset == 0)
    return "";
  bool starts_with_name = part.mention.path && rest.begin == part.mention.begin;
  rest.begin = part.mention.end;
  Tokens tokens = starts_with_name ? span_tokens(&check->scratch, check->sources, rest) : (Tokens){0};
  if (tokens.count > 1 && token_is(tokens.items[0], ".") && part.offset != UNKNOWN &&
      !strchr(part.variable->type_name, ',')) {
    rest.begin = tokens.items[1].begin;
    return arena_printf(arena, "offsetof(%s, %s)", part.variable->type->name,
                        span_text(arena, check->sources, rest));
  }
  bool is_subscript = tokens.count > 2 && token_is(tokens.items[0], "[") &&
                      closing(tokens.items, &LAST(tokens)) == &LAST(tokens);
  if (is_subscript || (tokens.count > 1 && token_is(tokens.items[0], "+"))) {
    rest.begin = tokens.items[1].begin;
    rest.end = tokens.items[tokens.count - 1 - is_subscript].end;
    return arena_printf(arena, "%s * sizeof %s[0]", as_factor(arena, span_text(arena, check->sources, rest)),
                        part_name(check, part));
  }
  return part.offset == UNKNOWN ? NULL : arena_printf(arena, "%" PRId64, part.offset);
}

const char *as_factor(Arena *arena, const char *expression) {
  Tokens tokens = lex_code(arena, expression, 0, (uint32_t)strlen(expression));
  int depth = 0;
  EACH (token, tokens)
    if (!(depth += bracket_step(token)) && token.kind == TOKEN_PUNCTUATION && !bracket_step(token) &&
        !is_word_in(token_text(arena, token), ". -> :: *"))
      return arena_printf(arena, "(%s)", expression);
  return expression;
}

Fix count_in_bytes(Check *check, Span count, const char *type) {
  Fix fix = {.title = "Use the size in bytes"};
  Tokens tokens = span_tokens(&check->scratch, check->sources, count);
  const Token *keyword = find_token(tokens, "sizeof");
  const char *size = arena_printf(check->arena, "sizeof(%s)", type);
  if (!tokens.count || !*type || strchr(type, '('))
    return fix;
  if (!keyword)
    fix_replace(check->arena, &fix, count,
                arena_printf(check->arena, "%s * %s",
                             as_factor(check->arena, span_text(check->arena, check->sources, count)), size));
  else if (keyword < &LAST(tokens) && (token_is(keyword[1], "(") || keyword + 1 == &LAST(tokens)))
    fix_replace(check->arena, &fix, between(count.path, keyword, closing(keyword + 1, &LAST(tokens))), size);
  return fix;
}
