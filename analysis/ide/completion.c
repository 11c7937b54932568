#include "analysis/ide/completion.h"

#include "analysis/ide/matching.h"
#include "analysis/ide/vocabulary.h"
#include "base/strings.h"

#include <string.h>

enum {
  RANK_SYMBOL,
  RANK_LOCAL,
  RANK_OWN,
  RANK_EVERYDAY,
  RANK_KEYWORD,
  RANK_LIBRARY,
  RANK_LIBRARY_MACRO,
  RANK_COUNT
};

typedef struct {
  Arena *arena;
  const Completion *completion;
  Sides sides;       /* of the code at the cursor; 0 outside any function */
  const char *scope; /* of the function around it */
  Map words;         /* in that function so far */
  Map namespaces;    /* that the text opens or uses */
  bool wants_symbol;
  Map offered;
  Suggestions list;
} Offer;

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

static Sides sides_of(const Entity *function) {
  return function->kind == ENTITY_KERNEL ? SIDE_DEVICE
         : function->sides               ? function->sides
         : function->is_const            ? SIDE_BOTH
                                         : SIDE_HOST;
}

static void read_place(Offer *offer) {
  const Surroundings *around = &offer->completion->around;
  EACH (token, around->head)
    offer->sides |= token_is(token, "__host__")                                      ? SIDE_HOST
                    : token_is(token, "__device__") || token_is(token, "__global__") ? SIDE_DEVICE
                                                                                     : 0;
  /* A macro may hold the specifiers, and the last parse saw through it. */
  Sides parsed = 0;
  EACH_REF (entity, offer->completion->own)
    if (!parsed && around->function && entity_is_function(entity) && !entity->is_library &&
        token_is(*around->function, entity->name)) {
      parsed = sides_of(entity);
      offer->scope = entity->scope;
    }
  offer->sides = offer->sides ? offer->sides : parsed ? parsed : around->function ? SIDE_HOST : 0;
  for (uint32_t i = 0; i < around->before.count; i++) {
    Token token = around->before.items[i];
    if (around->function && i >= around->first_token)
      map_add(offer->arena, &offer->words, token_hash(token));
    if (i && token_is(around->before.items[i - 1], "namespace"))
      map_add(offer->arena, &offer->namespaces, token_hash(token));
  }
  const char *callee = around->callee ? token_text(offer->arena, *around->callee) : "";
  offer->wants_symbol =
      starts_with(callee, "cudaMemcpyToSymbol")
          ? around->argument == 0
          : (starts_with(callee, "cudaMemcpyFromSymbol") || starts_with(callee, "cudaGetSymbol")) &&
                around->argument == 1;
}

static bool suits_side(const Offer *offer, const Entity *entity) {
  if (entity->kind == ENTITY_FUNCTION || entity->kind == ENTITY_METHOD)
    return !offer->sides || sides_of(entity) & offer->sides;
  bool is_built_in = entity->is_library && entity->kind == ENTITY_VARIABLE;
  if (is_built_in && (entity->space != SPACE_HOST || string_equal(entity->name, "warpSize")))
    return offer->sides != SIDE_HOST;
  return entity->kind != ENTITY_VARIABLE || offer->sides != SIDE_DEVICE || entity->space != SPACE_HOST ||
         entity->is_const;
}

static bool is_in_scope(const Offer *offer, const Entity *entity) {
  const char *rest = after_prefix(offer->scope, entity->scope), *last = strrchr(entity->scope, ':');
  if (entity_is_local(entity))
    return map_get(&offer->words, hash_string(entity->name));
  return !*entity->scope || entity->kind == ENTITY_ENUMERATOR || (rest && (!*rest || *rest == ':')) ||
         map_get(&offer->namespaces, hash_string(last ? last + 1 : entity->scope));
}

static void consider(Offer *offer, const Entity *entity, int rank) {
  Match match = match_name(entity->name, offer->completion->typed);
  bool is_loose =
      match == MATCH_SCATTERED && entity->is_library && *entity->name != *offer->completion->typed;
  if (match && !is_loose && *entity->name && entity->kind != ENTITY_FILE &&
      entity->kind != ENTITY_CONSTRUCTOR && !starts_with(entity->name, "operator") &&
      suits_side(offer, entity) && map_add(offer->arena, &offer->offered, hash_string(entity->name)))
    PUSH(offer->arena, offer->list,
         (Suggestion){entity, rank + RANK_COUNT * (match >= MATCH_PREFIX ? 0 : MATCH_PREFIX - (int)match)});
}

static int rank_of(const Offer *offer, const Entity *entity) {
  if (entity->is_library)
    return is_everyday_name(entity->name) ? RANK_EVERYDAY
           : entity->kind == ENTITY_MACRO ? RANK_LIBRARY_MACRO
                                          : RANK_LIBRARY;
  if (offer->wants_symbol && entity->kind == ENTITY_VARIABLE && entity->space != SPACE_HOST &&
      entity->space != SPACE_SHARED)
    return RANK_SYMBOL;
  return entity_is_local(entity) ? RANK_LOCAL : RANK_OWN;
}

static int best_first(const void *left, const void *right) {
  const Suggestion *a = left, *b = right;
  int order = ORDER(a->rank, b->rank);
  return order ? order : strcmp(a->entity->name, b->entity->name);
}

/* Backwards, since of several locals with one name the last before the cursor is the likeliest. */
static void consider_locals(Offer *offer) {
  Entities own = offer->completion->own;
  for (uint32_t i = own.count; i-- > 0;)
    if (entity_is_local(&own.items[i]) &&
        own.items[i].declaration.begin < offer->completion->around.word_begin &&
        is_in_scope(offer, &own.items[i]))
      consider(offer, &own.items[i], RANK_LOCAL);
}

Suggestions suggest_names(Arena *arena, const Completion *completion) {
  Offer offer = {.arena = arena, .completion = completion, .scope = ""};
  read_place(&offer);
  consider_locals(&offer);
  Strings keywords = language_keywords(arena);
  EACH (word, keywords) {
    Entity *keyword = NEW(arena, Entity);
    *keyword = (Entity){.kind = ENTITY_KEYWORD, .name = word, .scope = "", .detail = "", .is_library = true};
    consider(&offer, keyword, RANK_KEYWORD);
  }
  EACH_REF (entity, completion->own)
    if (is_in_scope(&offer, entity) &&
        !(entity->is_library && (entity_is_local(entity) || (!*entity->scope && completion->library.count))))
      consider(&offer, entity, rank_of(&offer, entity));
  EACH_REF (entity, completion->library)
    if (match_name(entity->name, completion->typed))
      consider(&offer, entity, rank_of(&offer, entity));
  SORT(offer.list, best_first);
  return offer.list;
}

Suggestions suggest_members(Arena *arena, const Completion *completion) {
  Offer offer = {.arena = arena, .completion = completion, .scope = ""};
  read_place(&offer);
  /* clang's list tells no sides and no kernels; the unit's own entity of that name does. */
  Map own = {0};
  EACH_REF (entity, completion->own)
    if (*entity->scope && entity->kind != ENTITY_FIELD && !entity->is_library)
      map_put(arena, &own, hash_string(entity->name),
              map_get(&own, hash_string(entity->name)) ? &own : (void *)entity);
  EACH_REF (entity, completion->library) {
    const Entity *known = map_get(&own, hash_string(entity->name));
    bool is_known =
        known && (const void *)known != &own && (known->kind == entity->kind || known->kind == ENTITY_KERNEL);
    bool is_of_object = completion->around.before.count && !token_is(LAST(completion->around.before), "::");
    bool is_member = entity->kind == ENTITY_FIELD || entity->kind == ENTITY_METHOD ||
                     entity->kind == ENTITY_VARIABLE || entity->kind == ENTITY_FUNCTION;
    if ((is_member || !is_of_object) && (*entity->name != '_' || *completion->typed == '_'))
      consider(&offer, is_known ? known : entity,
               is_known                       ? rank_of(&offer, known)
               : entity->kind == ENTITY_FIELD ? RANK_LOCAL
                                              : RANK_OWN);
  }
  SORT(offer.list, best_first);
  return offer.list;
}
