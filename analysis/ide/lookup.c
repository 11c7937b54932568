#include "analysis/ide/lookup.h"

#include "analysis/findings/syntax.h"
#include "base/strings.h"

Entities unit_entities(Arena *arena, const Facts *facts, Path root, Path first_file) {
  Entities all = {0};
  for (int round = 0; facts && round < 2; round++)
    EACH_REF (file, facts->files) {
      FileIndex index =
          (file->path == first_file) == !round ? file_index_decode(arena, file->index, root) : (FileIndex){0};
      EACH_REF (entity, index.entities)
        if (!round || !entity_is_local(entity))
          PUSH(arena, all, *entity);
    }
  return all;
}

Lookup lookup_start(Arena *arena, const Analysis *analysis, Path path) {
  const Text *text = source_text(analysis->sources, path);
  Lookup lookup = {.path = path,
                   .tokens = lex_code(arena, text->bytes, 0, text->length),
                   .mentions = mentions_in(arena, analysis, path)};
  lookup.facts = lookup.mentions.count ? lookup.mentions.items[0].facts : NULL;
  lookup.entities = unit_entities(arena, lookup.facts, analysis->project->root, path);
  return lookup;
}

bool is_visible_at(Tokens tokens, uint32_t declared, const Token *word) {
  const Token *at = word;
  while (at > tokens.items && at[-1].begin >= declared)
    at--;
  /* A name declared in parentheses lives on in the statement or the body that follows them. */
  bool has_left_parentheses = false;
  for (int depth = 0; at < word; at++) {
    depth += at->in_directive ? 0 : bracket_step(*at);
    if (depth < 0 && !token_is(*at, ")") && !token_is(*at, "]"))
      return false;
    has_left_parentheses |= depth < 0;
    depth = depth < 0 ? 0 : depth;
    if (has_left_parentheses && !depth && (token_is(*at, ";") || token_is(*at, "}")) &&
        !(at + 1 < word && token_is(at[1], "else")))
      return false;
  }
  return true;
}

static bool is_member(const Entity *entity) {
  return entity->kind == ENTITY_FIELD || entity->kind == ENTITY_METHOD;
}

static const Entity *local_for(const Lookup *lookup, const Token *word) {
  const Entity *nearest = NULL;
  EACH_REF (mention, lookup->mentions) {
    const Entity *entity = mention->entity;
    if (mention->span.begin >= word->begin)
      break;
    if (mention->roles & ROLE_DECLARATION && entity_is_local(entity) && token_is(*word, entity->name))
      nearest = is_visible_at(lookup->tokens, mention->span.begin, word) ? entity : nearest;
  }
  return nearest;
}

const Entity *lookup_word(const Lookup *lookup, const Token *word) {
  uint32_t place = (uint32_t)(word - lookup->tokens.items);
  bool follows_object = place && (token_is(word[-1], ".") || token_is(word[-1], "->"));
  bool is_qualified = place > 1 && token_is(word[-1], "::");
  const Entity *best = follows_object || is_qualified ? NULL : local_for(lookup, word);
  Mention function = function_around(lookup->mentions, span_of_token(lookup->path, *word));
  const char *scope = function.entity ? function.entity->scope : "";
  /* A template's parameters stand in no block, so they end with what the template declares. */
  if (best && (best->kind != ENTITY_TEMPLATE_PARAMETER || *scope ||
               span_contains(function.extent, best->declaration)))
    return best;
  best = NULL;
  int best_fit = 0;
  EACH_REF (entity, lookup->entities) {
    if (entity_is_local(entity) || entity->kind == ENTITY_FILE || !token_is(*word, entity->name))
      continue;
    const char *last = strrchr(entity->scope, ':');
    int fit = follows_object      ? is_member(entity)
              : is_qualified      ? token_is(word[-2], last ? last + 1 : entity->scope)
              : is_member(entity) ? 3 * string_equal(entity->scope, scope)
                                  : 1 + starts_with(scope, entity->scope);
    if (fit > best_fit) {
      best = entity;
      best_fit = fit;
    }
  }
  return best;
}

Mention mention_or_guess_at(Arena *arena, const Analysis *analysis, Path path, uint32_t offset) {
  Mention found = mention_at(arena, analysis, path, offset);
  if (found.entity)
    return found;
  Lookup lookup = lookup_start(arena, analysis, path);
  EACH_REF (word, lookup.tokens)
    if (word->kind == TOKEN_IDENTIFIER && word->begin <= offset && offset <= word->end)
      return (Mention){
          .entity = lookup_word(&lookup, word), .span = span_of_token(path, *word), .facts = lookup.facts};
  return found;
}

bool needs_no_meaning(Tokens tokens, const Token *token) {
  const Token *hash = token;
  while (hash > tokens.items && !hash->starts_line)
    hash--;
  if (!token->in_directive || token - hash < 2)
    return token->in_directive;
  if (token_is(hash[1], "include") || token_is(hash[1], "error") || token_is(hash[1], "warning"))
    return true;
  if (token_is(hash[1], "define") && token - hash > 3 && token_is(hash[3], "(") &&
      hash[3].begin == hash[2].end)
    for (const Token *parameter = hash + 4; parameter <= token && !token_is(*parameter, ")"); parameter++)
      if (token_hash(*parameter) == token_hash(*token))
        return true;
  return false;
}

static void add_unsure_places(Arena *arena, const Analysis *analysis, Path path, const Entity *entity,
                              Spans *places) {
  if (!strstr(source_text(analysis->sources, path)->bytes, entity->name))
    return;
  FilesInUnits readings = files_in_units(arena, analysis, path);
  Map known = {0};
  EACH (reading, readings) {
    Mentions mentions = mentions_as_read(arena, analysis, reading);
    EACH_REF (mention, mentions)
      map_add(arena, &known, mention->span.begin);
  }
  const Text *text = source_text(analysis->sources, path);
  Lookup lookup = {.tokens = lex_code(arena, text->bytes, 0, text->length)};
  for (uint32_t i = 0; i < lookup.tokens.count; i++) {
    if (!token_is(lookup.tokens.items[i], entity->name) || map_get(&known, lookup.tokens.items[i].begin) ||
        needs_no_meaning(lookup.tokens, &lookup.tokens.items[i]))
      continue;
    lookup = lookup.path ? lookup : lookup_start(arena, analysis, path);
    const Entity *meant = lookup_word(&lookup, &lookup.tokens.items[i]);
    if (meant && meant->id == entity->id)
      PUSH(arena, *places, span_of_token(path, lookup.tokens.items[i]));
  }
}

Spans unsure_places(Arena *arena, const Analysis *analysis, Mentions mentions) {
  Spans places = {0};
  Map homes = {0}, searched = {0};
  const Entity *entity = mentions.count ? mentions.items[0].entity : NULL;
  if (!entity || entity->is_library)
    return places;
  EACH (mention, mentions)
    if (map_add(arena, &homes, POINTER_KEY(mention.span.path)) && entity_is_local(entity))
      add_unsure_places(arena, analysis, mention.span.path, entity, &places);
  EACH (parsed, analysis->units) {
    bool sees = false;
    if (!parsed->facts || entity_is_local(entity))
      continue;
    EACH (file, parsed->facts->files)
      sees |= map_get(&homes, POINTER_KEY(file.path)) != NULL;
    EACH (file, parsed->facts->files)
      if (sees && map_add(arena, &searched, POINTER_KEY(file.path)))
        add_unsure_places(arena, analysis, file.path, entity, &places);
  }
  return places;
}
