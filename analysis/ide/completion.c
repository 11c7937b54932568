#include "analysis/ide/completion.h"

#include "analysis/ide/matching.h"
#include "analysis/ide/vocabulary.h"
#include "base/strings.h"

#include "analysis/ide/expected.h"
#include "analysis/ide/parameters.h"
#include <string.h>

enum {
  RANK_SYMBOL,
  RANK_EXPECTED_LOCAL,
  RANK_EXPECTED,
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
  Sides sides; /* of the code at the cursor; 0 outside any function */
  Scopes scopes;
  Strings expected; /* types */
  bool wants_macro;
  bool wants_symbol;
  Map offered; /* the hash of a name -> its place in the list */
  Suggestions list;
} Offer;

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
  offer->scopes = scopes_at(offer->arena, offer->completion->path, around, offer->completion->own);
  if (!offer->sides && around->function)
    offer->sides = offer->scopes.function ? sides_of(offer->scopes.function) : SIDE_HOST;
  offer->expected = expected_types(offer->arena, around, &offer->scopes, offer->completion->own,
                                   offer->completion->library);
  offer->wants_macro =
      around->directive.count > 1 &&
      is_word_in(token_text(offer->arena, around->directive.items[1]), "if ifdef ifndef elif undef");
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

/* A library has thousands of functions of any common type, so only its enumerators count. */
static bool is_expected(const Offer *offer, const Entity *entity) {
  return offer->expected.count && (!entity->is_library || entity->kind == ENTITY_ENUMERATOR) &&
         strings_contain(offer->expected, plain_type_of(offer->arena, entity));
}

static void consider(Offer *offer, const Entity *entity, int rank) {
  Match match = match_name(entity->name, offer->completion->typed);
  bool is_loose =
      match == MATCH_SCATTERED && entity->is_library && *entity->name != *offer->completion->typed;
  if (!match || is_loose || !*entity->name || entity->kind == ENTITY_FILE ||
      entity->kind == ENTITY_CONSTRUCTOR || starts_with(entity->name, "operator") ||
      !suits_side(offer, entity) || (offer->wants_macro && entity->kind != ENTITY_MACRO))
    return;
  uint32_t *place = map_get(&offer->offered, hash_string(entity->name));
  if (place && *place < offer->list.count) {
    Suggestion *earlier = &offer->list.items[*place];
    earlier->is_overloaded |=
        entity_is_function(entity) && entity_is_function(earlier->entity) &&
        parameters_of(offer->arena, entity).count != parameters_of(offer->arena, earlier->entity).count;
    return;
  }
  map_put(offer->arena, &offer->offered, hash_string(entity->name), place = NEW(offer->arena, uint32_t));
  *place = offer->list.count;
  if (rank > RANK_EXPECTED && is_expected(offer, entity))
    rank = rank == RANK_LOCAL ? RANK_EXPECTED_LOCAL : RANK_EXPECTED;
  PUSH(offer->arena, offer->list,
       (Suggestion){entity, rank + RANK_COUNT * (match >= MATCH_PREFIX ? 0 : MATCH_PREFIX - (int)match),
                    false});
}

/* One that is out of scope is offered with its scope, where its type is wanted. */
static void consider_qualified(Offer *offer, const Entity *enumerator) {
  Entity *qualified = NEW(offer->arena, Entity);
  *qualified = *enumerator;
  qualified->name = entity_qualified_name(offer->arena, enumerator);
  qualified->scope = "";
  consider(offer, qualified, RANK_EXPECTED);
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
        scopes_hold(&offer->scopes, &own.items[i]))
      consider(offer, &own.items[i], RANK_LOCAL);
}

Suggestions suggest_names(Arena *arena, const Completion *completion) {
  Offer offer = {.arena = arena, .completion = completion};
  read_place(&offer);
  consider_locals(&offer);
  Strings keywords = language_keywords(arena);
  EACH (word, keywords) {
    Entity *keyword = NEW(arena, Entity);
    *keyword = (Entity){.kind = ENTITY_KEYWORD, .name = word, .scope = "", .detail = "", .is_library = true};
    consider(&offer, keyword, RANK_KEYWORD);
  }
  EACH_REF (entity, completion->own)
    if (!scopes_hold(&offer.scopes, entity)) {
      if (entity->kind == ENTITY_ENUMERATOR && *entity->scope && is_expected(&offer, entity))
        consider_qualified(&offer, entity);
    } else if (!(entity->is_library &&
                 (entity_is_local(entity) || (!*entity->scope && completion->library.count)))) {
      consider(&offer, entity, rank_of(&offer, entity));
    }
  EACH_REF (entity, completion->library)
    if (match_name(entity->name, completion->typed))
      consider(&offer, entity, rank_of(&offer, entity));
  SORT(offer.list, best_first);
  return offer.list;
}

static Hash member_key(Arena *arena, const Entity *member) {
  const char *scope = last_part(arena_strndup(arena, member->scope, strcspn(member->scope, "<")));
  return hash_combine(hash_combine(hash_string(scope), hash_string(member->name)),
                      entity_is_function(member) ? parameters_of(arena, member).count : 0);
}

Suggestions suggest_members(Arena *arena, const Completion *completion) {
  Offer offer = {.arena = arena, .completion = completion};
  read_place(&offer);
  /* clang's list tells no sides, no kernels and no places; the unit's own entity does. */
  Map own = {0};
  EACH_REF (entity, completion->own)
    if (*entity->scope && !entity->is_library)
      map_put(arena, &own, member_key(arena, entity), entity);
  bool is_of_object = completion->around.before.count && !token_is(LAST(completion->around.before), "::");
  EACH_REF (entity, completion->library) {
    const Entity *known = map_get(&own, member_key(arena, entity));
    bool is_member = entity->kind <= ENTITY_METHOD;
    if (!(is_member || !is_of_object) || (*entity->name == '_' && *completion->typed != '_'))
      continue;
    Entity *merged = NEW(arena, Entity);
    *merged = known && !(entity_is_function(known) && known->kind != ENTITY_KERNEL) ? *known : *entity;
    if (known && entity->kind <= ENTITY_METHOD && known->kind != ENTITY_KERNEL) {
      merged->detail = entity->detail;
      merged->declaration = known->declaration;
      merged->sides = known->sides;
      merged->is_const = known->is_const;
    }
    consider(&offer, merged,
             entity->kind == ENTITY_FIELD ? RANK_LOCAL
             : known                      ? rank_of(&offer, known)
                                          : RANK_OWN);
  }
  SORT(offer.list, best_first);
  return offer.list;
}
