#include "analysis/ide/expected.h"

#include "analysis/findings/syntax.h"
#include "analysis/ide/parameters.h"
#include "base/strings.h"

/* Without qualifiers, scopes, references and the declared name; an array counts as a pointer. */
static const char *plain_type(Arena *arena, const char *declaration, const char *name) {
  Tokens tokens = lex_code(arena, declaration, 0, (uint32_t)strcspn(declaration, "=[("));
  Buffer plain = {0};
  for (uint32_t i = 0; i < tokens.count; i++) {
    const char *word = token_text(arena, tokens.items[i]);
    bool is_name = i + 1 == tokens.count && *name && ends_with(word, name);
    if (!is_name && !(i + 1 < tokens.count && token_is(tokens.items[i + 1], "::")) &&
        !is_word_in(word, ":: & const volatile enum struct class __restrict __restrict__"))
      buffer_printf(&plain, "%s ", word);
  }
  buffer_puts(&plain, declaration[strcspn(declaration, "=[(")] == '[' ? "* " : "");
  return buffer_finish(&plain, arena);
}

const char *plain_type_of(Arena *arena, const Entity *entity) {
  if (entity->kind == ENTITY_ENUMERATOR)
    return plain_type(arena, entity->resolved_type ? entity->resolved_type : entity->detail, "");
  return entity->kind > ENTITY_METHOD
             ? ""
             : plain_type(arena, entity->detail, entity_is_function(entity) ? entity->name : "");
}

static void add_type(Arena *arena, Strings *types, const char *type) {
  /* The runtime's enums go by two names. */
  if (ends_with(type, "_t "))
    strings_add(arena, types, arena_printf(arena, "%.*s ", (int)strlen(type) - 3, type));
  if (*type)
    strings_add(arena, types, type);
}

/* The name that gives its type to the expression that ends at that token. */
static const Token *operand_ending_at(Tokens tokens, uint32_t last) {
  for (int depth = 0; last && (depth += bracket_step(tokens.items[last])) < 0;)
    last--;
  last -= last && token_is(tokens.items[last], "(");
  return tokens.items[last].kind == TOKEN_IDENTIFIER ? &tokens.items[last] : NULL;
}

static const Token *switched_on(Tokens tokens) {
  for (uint32_t i = tokens.count, depth = 0; i-- > 2;) {
    if (token_is(tokens.items[i], "{") && !depth)
      return operand_ending_at(tokens, i - 2);
    depth = depth + token_is(tokens.items[i], "}") - token_is(tokens.items[i], "{");
  }
  return NULL;
}

static const Token *other_operand(Tokens tokens) {
  uint32_t count = tokens.count;
  if (count > 2 && token_is(LAST(tokens), "case"))
    return switched_on(tokens);
  if (count < 3 || !token_is(LAST(tokens), "="))
    return NULL;
  bool compares = token_is(tokens.items[count - 2], "=") || token_is(tokens.items[count - 2], "!");
  return operand_ending_at(tokens, count - 2 - compares);
}

Strings expected_types(Arena *arena, const Surroundings *around, const Scopes *scopes, Entities own,
                       Entities library) {
  Strings types = {0};
  Tokens tokens = around->before;
  if (!tokens.count)
    return types;
  if (token_is(LAST(tokens), "return") && scopes->function)
    add_type(arena, &types, plain_type_of(arena, scopes->function));
  const Token *operand = other_operand(tokens);
  bool is_argument =
      around->callee && !around->is_in_launch && (token_is(LAST(tokens), "(") || token_is(LAST(tokens), ","));
  /* A declaration that has not been parsed yet. */
  if (operand && operand > tokens.items && operand[-1].kind == TOKEN_IDENTIFIER)
    add_type(arena, &types, plain_type(arena, token_text(arena, operand[-1]), ""));
  Entities lists[] = {own, library};
  for (size_t i = 0; i < COUNT_OF(lists) && (operand || is_argument); i++)
    EACH_REF (entity, lists[i]) {
      if (!token_is(operand ? *operand : *around->callee, entity->name))
        continue;
      Strings parameters =
          !operand && entity_is_function(entity) ? parameters_of(arena, entity) : (Strings){0};
      if (operand)
        add_type(arena, &types, plain_type_of(arena, entity));
      else if (around->argument < parameters.count)
        add_type(arena, &types,
                 plain_type(arena, parameters.items[around->argument],
                            parameter_name(arena, entity, around->argument)));
    }
  return types;
}
