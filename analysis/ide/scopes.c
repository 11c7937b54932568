#include "analysis/ide/scopes.h"

#include "analysis/findings/syntax.h"
#include "base/strings.h"

const char *last_part(const char *qualified_name) {
  return strrchr(qualified_name, ':') ? strrchr(qualified_name, ':') + 1 : qualified_name;
}

static uint32_t opener_of(Tokens tokens, uint32_t closer) {
  for (int depth = -1; closer && depth;)
    depth += bracket_step(tokens.items[--closer]);
  return closer;
}

/* Backwards, stepping over each closed block, and the parentheses of each statement that has ended. */
static void read_open_blocks(Arena *arena, const Surroundings *around, Scopes *scopes) {
  Tokens tokens = around->before;
  bool has_ended = false;
  int parentheses = 0;
  for (uint32_t i = tokens.count; i-- > 0;) {
    Token token = tokens.items[i];
    if (token_is(token, "}") || (token_is(token, ")") && has_ended)) {
      i = opener_of(tokens, i);
      has_ended |= !parentheses;
      continue;
    }
    parentheses += token_is(token, ")") - (parentheses && token_is(token, "("));
    has_ended = !token_is(token, "{") && (has_ended || (!parentheses && token_is(token, ";")));
    if (token.kind != TOKEN_IDENTIFIER ||
        (i && (token_is(tokens.items[i - 1], ".") || token_is(tokens.items[i - 1], "->"))))
      continue;
    if (around->function && i >= around->first_token)
      map_add(arena, &scopes->local_words, token_hash(token));
    if (!has_ended)
      map_add(arena, &scopes->open_words, token_hash(token));
    uint32_t start = i;
    while (start > 1 && token_is(tokens.items[start - 1], "::"))
      start -= 2;
    bool is_used = start > 1 && token_is(tokens.items[start - 1], "namespace") &&
                   token_is(tokens.items[start - 2], "using");
    bool is_open = start && !has_ended &&
                   is_word_in(token_text(arena, tokens.items[start - 1]), "namespace struct class");
    if (is_used || is_open)
      map_add(arena, &scopes->scopes, token_hash(token));
  }
}

static const Entity *function_of(const Scopes *scopes, const Surroundings *around, Entities own) {
  const Token *name = around->function;
  bool is_qualified = name && name - around->before.items > 1 && token_is(name[-1], "::") &&
                      name[-2].kind == TOKEN_IDENTIFIER;
  const Entity *found = NULL;
  EACH_REF (entity, own) {
    if (!name || !entity_is_function(entity) || entity->is_library || !token_is(*name, entity->name))
      continue;
    if (is_qualified ? token_is(name[-2], last_part(entity->scope))
                     : map_get(&scopes->scopes, hash_string(last_part(entity->scope))) != NULL)
      return entity;
    found = found && !*found->scope ? found : entity;
  }
  return found;
}

static void add_bases(Arena *arena, Scopes *scopes, Entities own) {
  for (uint32_t before = 0; before != scopes->scopes.count;) {
    before = scopes->scopes.count;
    EACH_REF (heir, own)
      if (heir->kind == ENTITY_STRUCT && heir->parents.count &&
          map_get(&scopes->scopes, hash_string(heir->name)))
        EACH (parent, heir->parents)
          EACH_REF (base, own)
            if (base->id == parent)
              map_add(arena, &scopes->scopes, hash_string(base->name));
  }
}

Scopes scopes_at(Arena *arena, Path path, const Surroundings *around, Entities own) {
  Scopes scopes = {.path = path, .offset = around->word_begin};
  read_open_blocks(arena, around, &scopes);
  EACH (token, around->before)
    if (token.kind == TOKEN_IDENTIFIER)
      map_add(arena, &scopes.earlier_words, token_hash(token));
  scopes.function = function_of(&scopes, around, own);
  Strings parts = scopes.function ? strings_split(arena, scopes.function->scope, ":") : (Strings){0};
  EACH (part, parts)
    map_add(arena, &scopes.scopes, hash_string(part));
  add_bases(arena, &scopes, own);
  return scopes;
}

bool scopes_hold(const Scopes *scopes, const Entity *entity) {
  Hash name = hash_string(entity->name);
  if (entity_is_local(entity))
    return map_get(entity->kind == ENTITY_TEMPLATE_PARAMETER ? &scopes->open_words : &scopes->local_words,
                   name);
  bool is_member = entity->kind == ENTITY_FIELD || entity->kind == ENTITY_METHOD;
  /* The last parse's offsets may be a little old, so the text itself has a say. */
  if (!is_member && entity->declaration.path == scopes->path && entity->declaration.begin > scopes->offset &&
      !map_get(&scopes->earlier_words, name))
    return false;
  return *entity->scope ? map_get(&scopes->scopes, hash_string(last_part(entity->scope))) != NULL
                        : !is_member;
}
