#include "analysis/ide/signatures.h"

#include "analysis/findings/syntax.h"
#include "analysis/ide/expansion.h"
#include "analysis/ide/hover.h"
#include "analysis/ide/parameters.h"
#include "base/strings.h"

enum { MOST_SIGNATURES = 30 };

typedef LIST(const Entity *) Namesakes;

static Namesakes entities_named(Arena *arena, const Completion *completion, Token name) {
  Entities lists[] = {completion->own, completion->library};
  Namesakes found = {0};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    EACH_REF (entity, lists[i])
      if (token_is(name, entity->name))
        PUSH(arena, found, entity);
  return found;
}

static void add(Arena *arena, Signatures *signatures, const Entity *entity, const char *label,
                const char *opener, uint32_t current) {
  if (!opener || signatures->list.count == MOST_SIGNATURES)
    return;
  EACH (other, signatures->list)
    if (ends_with(other.overload.label, opener))
      return;
  Spans parameters = parts_between(arena, label, opener);
  bool is_variadic = parameters.count && memmem(label + LAST(parameters).begin,
                                                LAST(parameters).end - LAST(parameters).begin, "...", 3);
  PUSH(arena, signatures->list,
       (Signature){
           {label, parameters, is_variadic && current >= parameters.count ? parameters.count - 1 : current},
           entity});
}

static bool is_qualified(const Surroundings *around, const Token *name) {
  return name > around->before.items &&
         (token_is(name[-1], ".") || token_is(name[-1], "->") || token_is(name[-1], "::"));
}

/* The `<` or `{` that is still open and lies inside the innermost call, with the commas since. NULL if none.
 */
static const Token *inner_opener(const Surroundings *around, uint32_t *commas) {
  Tokens tokens = around->before;
  int depth = 0, angles = 0;
  for (uint32_t i = tokens.count; i-- > 1;) {
    const Token *token = &tokens.items[i];
    depth -= bracket_step(*token);
    if (token_is(*token, ";") || depth < 0)
      return token_is(*token, "{") && !token_is(token[-1], ")") ? token : NULL;
    if (depth)
      continue;
    angles += token_is(*token, ">") - token_is(*token, "<");
    *commas += !angles && token_is(*token, ",");
    if (angles < 0)
      return token[-1].kind == TOKEN_IDENTIFIER ? token : NULL;
  }
  return NULL;
}

static void add_templates(Arena *arena, const Completion *completion, const Token *name, uint32_t current,
                          Signatures *signatures) {
  Namesakes namesakes = entities_named(arena, completion, *name);
  EACH (entity, namesakes)
    if (entity->template_parameters) {
      const char *label = arena_printf(arena, "%s<%s>", entity->name, entity->template_parameters);
      add(arena, signatures, entity, label, strchr(label, '<'), current);
    }
}

static void add_callees(Arena *arena, Sources *sources, const Completion *completion,
                        Signatures *signatures) {
  const Surroundings *around = &completion->around;
  Namesakes namesakes = entities_named(arena, completion, *around->callee);
  EACH (entity, namesakes) {
    Macro macro = entity->kind == ENTITY_MACRO && entity->declaration.path
                      ? macro_at(arena, sources, entity->declaration)
                      : (Macro){0};
    const char *label = macro.takes_arguments ? arena_printf(arena, "#define %s(%s)", entity->name,
                                                             strings_join(arena, macro.parameters, ", "))
                                              : entity_detail(arena, entity);
    if (macro.takes_arguments || entity_is_function(entity))
      add(arena, signatures, entity, label, parameter_list(label, entity->name), around->argument);
    signatures->needs_clang |=
        entity->kind == ENTITY_METHOD || entity->kind == ENTITY_CONSTRUCTOR || entity_is_local(entity);
  }
  signatures->needs_clang |= !signatures->list.count || (signatures->list.count > 1 && around->argument) ||
                             is_qualified(around, around->callee);
}

Signatures signatures_by_name(Arena *arena, Sources *sources, const Completion *completion) {
  const Surroundings *around = &completion->around;
  Signatures signatures = {0};
  uint32_t commas = 0;
  const Token *opener = inner_opener(around, &commas);
  if (opener && token_is(*opener, "<"))
    add_templates(arena, completion, opener - 1, commas, &signatures);
  if (signatures.list.count)
    return signatures;
  const char *name = around->callee ? token_text(arena, *around->callee) : NULL;
  if (name && around->is_in_launch) {
    const char *label = arena_printf(
        arena, "%s<<<dim3 grid, dim3 block, size_t sharedBytes = 0, cudaStream_t stream = 0>>>", name);
    add(arena, &signatures, NULL, label, strchr(label, '<'), around->argument);
    return signatures;
  }
  if (name && !is_word_in(name, "if for while switch return sizeof"))
    add_callees(arena, sources, completion, &signatures);
  signatures.needs_clang |= opener && (token_is(*opener, "{") || is_qualified(around, opener - 1));
  for (uint32_t i = signatures.list.count; i-- > 0;)
    if (signatures.list.items[i].overload.current < signatures.list.items[i].overload.parameters.count)
      signatures.active = i;
  return signatures;
}

/* The function that has those parameters' names. */
static const Entity *entity_of(Arena *arena, Namesakes namesakes, Overload overload) {
  EACH (entity, namesakes) {
    bool fits = entity_is_function(entity) && parameters_of(arena, entity).count == overload.parameters.count;
    for (uint32_t i = 0; fits && i < overload.parameters.count; i++) {
      Span span = overload.parameters.items[i];
      const char *parameter = arena_strndup(arena, overload.label + span.begin, span.end - span.begin);
      fits = entity->template_parameters || entity->kind == ENTITY_METHOD
                 ? strstr(parameter, parameter_name(arena, entity, i)) != NULL
                 : string_equal(parameter, parameters_of(arena, entity).items[i]);
    }
    if (fits)
      return entity;
  }
  return NULL;
}

Signatures signatures_from_clang(Arena *arena, const Completion *completion, Overloads overloads) {
  const Token *callee = completion->around.callee;
  Namesakes namesakes = callee ? entities_named(arena, completion, *callee) : (Namesakes){0};
  Signatures signatures = {0};
  Map seen = {0};
  EACH (overload, overloads) {
    overload.current = overload.current == UINT32_MAX ? completion->around.argument : overload.current;
    if (signatures.list.count < MOST_SIGNATURES && map_add(arena, &seen, hash_string(overload.label)))
      PUSH(arena, signatures.list, (Signature){overload, entity_of(arena, namesakes, overload)});
  }
  return signatures;
}
