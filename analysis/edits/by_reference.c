#include "analysis/edits/by_reference.h"

#include "analysis/findings/syntax.h"
#include "base/strings.h"

static const Function *function_of(RoutineIn in) {
  if (in.routine)
    EACH (function, in.module->facts->functions)
      if (function->id == in.routine->id)
        return function;
  return NULL;
}

/* The tokens of one argument, or one parameter, after a function's name. */
static Tokens tokens_at(Check *check, Span name, uint32_t position) {
  Spans parts =
      name.in_macro ? (Spans){0} : arguments_after(&check->scratch, check->sources, name.path, name.end);
  return position < parts.count ? span_tokens(&check->scratch, check->sources, parts.items[position])
                                : (Tokens){0};
}

static bool names_variable(Check *check, Tokens tokens) {
  EACH (token, tokens)
    if (token.kind != TOKEN_IDENTIFIER && !is_word_in(token_text(&check->scratch, token), ". -> ::"))
      return false;
  return tokens.count && !is_word_in(token_text(&check->scratch, LAST(tokens)), "nullptr NULL");
}

static bool add_ampersand(Check *check, Fix *fix, Span name, uint32_t position) {
  Tokens tokens = tokens_at(check, name, position);
  const Token *star = !tokens.count                 ? NULL
                      : token_is(LAST(tokens), "*") ? &LAST(tokens)
                      : tokens.count > 1            ? &LAST(tokens) - 1
                                                    : NULL;
  /* A reference to these would not bind to what converts to them. */
  if (!star || !token_is(*star, "*") || find_token(tokens, "void") || find_token(tokens, "const"))
    return false;
  fix_insert(check->arena, fix, name.path, star->end, "&");
  return true;
}

/* The instances of a template are edited as one. */
static bool shares_text(const Function *function, const Function *helper) {
  return function->id == helper->id ||
         (helper->is_instantiation && function->is_instantiation &&
          span_equal(principal_span(function->declarations), principal_span(helper->declarations)));
}

Fix take_by_reference(Check *check, Witness allocation, const Pointer *place, Span use) {
  const Function *helper = function_of(site_routine(allocation, place->born));
  uint32_t position = 0;
  while (helper && position < helper->parameters.count &&
         !string_equal(helper->parameters.items[position].name, place->name))
    position++;
  if (!helper || position == helper->parameters.count)
    return (Fix){0};
  Tokens used = span_tokens(&check->scratch, check->sources, use);
  Fix fix = {0};
  Map done = {0};
  bool is_possible = !helper->is_virtual && (!helper->is_instantiation || helper->declarations.count == 1);
  EACH (module, check->program->modules) {
    is_possible &= module->unit->language != LANGUAGE_C;
    EACH (call, module->facts->calls) {
      bool calls_it = shares_text(call.callee, helper);
      Tokens argument = calls_it ? tokens_at(check, call.span, position) : (Tokens){0};
      is_possible &= !calls_it || (call.kind == CALL_DIRECT && names_variable(check, argument));
      if (argument.count && find_token(used, token_text(&check->scratch, LAST(argument))))
        fix.title = arena_printf(check->arena, "Take '%s' by reference", place->name);
    }
    EACH (function, module->facts->functions)
      EACH (declaration, function->declarations)
        if (shares_text(function, helper) && map_add(&check->scratch, &done, span_key(declaration.name)))
          is_possible &= add_ampersand(check, &fix, declaration.name, position);
  }
  return is_possible ? fix : (Fix){.title = fix.title};
}
