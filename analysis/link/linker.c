#include "analysis/link/linker.h"

#include "analysis/link/reach.h"

static void link_uses(Arena *arena, const Program *program, const Module *module) {
  EACH (touch, module->digest->touches) {
    SymbolCopy *copy = module->copies[touch.variable];
    if (!copy)
      continue;
    Use use = {module, touch.access, touch.effects, reach_of_sides(touch.sides)};
    if (touch.function)
      use.reach &= module->reach[touch.function - 1];
    if (touch.is_handed_over)
      use.effects |= handover_effects(program, module, touch.access->handover);
    PUSH(arena, copy->uses, use);
    if (!touch.is_dead)
      copy->effects |= use.effects;
  }
}

static void link_reach(Arena *arena, const Program *program) {
  CallsIn outward = {0};
  EACH (module, program->modules) {
    module->reach = NEW_ARRAY(arena, Reach, module->facts->functions.count);
    for (uint32_t i = 0; i < module->facts->functions.count; i++)
      module->reach[i] = module->digest->reach[i];
    EACH (call, module->digest->outward_calls)
      PUSH(arena, outward, (CallIn){module, call});
  }
  spread_reach(program, outward);
}

/* A definition goes with those of its own device link, and a declaration with any that it sees. */
static SymbolCopy *shared_copy(const Map *shared, const Module *module, const Variable *variable,
                               bool needs_sight) {
  const SymbolCopies *namesakes = map_get(shared, variable->id);
  SymbolCopy *found = NULL;
  if (namesakes)
    EACH (copy, *namesakes) {
      if (copy->module->seat.device_link == module->seat.device_link)
        return copy;
      bool may_join =
          !definition_in(variable->declarations) && (!needs_sight || module_sees(module, copy->module));
      found = !found && may_join ? copy : found;
    }
  return found;
}

/* To a host compiler, `extern __constant__ int n;` names the stand-in that the runtime knows the symbol by.
 */
static void link_stand_ins(const Module *module, const Map *shared) {
  EACH (variable, module->facts->variables)
    if (variable->is_external && !definition_in(variable->declarations))
      module->copies[variable->index] = shared_copy(shared, module, variable, false);
}

static void settle_rdc(Program *program) {
  bool is_needed = false;
  EACH (module, program->modules)
    is_needed = is_needed || (module->unit->rdc == RDC_UNKNOWN && module->digest->needs_rdc);
  EACH (module, program->modules)
    module->has_rdc = module->unit->language == LANGUAGE_CUDA &&
                      (module->unit->rdc == RDC_ON || (module->unit->rdc == RDC_UNKNOWN && is_needed));
}

static void link_copy(Arena *arena, const Module *module, const Variable *variable, Map *shared) {
  bool is_shared = module->has_rdc && variable->is_external;
  SymbolCopy *copy = is_shared ? shared_copy(shared, module, variable, true) : NULL;
  if (!copy) {
    copy = NEW(arena, SymbolCopy);
    *copy = (SymbolCopy){.variable = variable, .module = module, .is_shared = is_shared};
    SymbolCopies *namesakes = is_shared ? map_get(shared, variable->id) : NULL;
    if (is_shared && !namesakes)
      map_put(arena, shared, variable->id, namesakes = NEW(arena, SymbolCopies));
    if (is_shared)
      PUSH(arena, *namesakes, copy);
  }
  module->copies[variable->index] = copy;
}

static void list_copy(Arena *arena, Program *program, SymbolCopy *copy, Map *by_id) {
  SymbolCopies *namesakes = map_get(by_id, copy->variable->id);
  if (!namesakes)
    map_put(arena, by_id, copy->variable->id, namesakes = NEW(arena, SymbolCopies));
  PUSH(arena, *namesakes, copy);
  PUSH(arena, program->copies, copy);
  copy->namesakes = namesakes;
}

/* Definitions first, so that each declaration finds the one that it sees. */
static void link_copies(Arena *arena, Program *program, Map *shared) {
  Map by_id = {0};
  for (int wants_definitions = 1; wants_definitions >= 0; wants_definitions--)
    EACH (module, program->modules)
      EACH (variable, module->facts->variables)
        if (variable_is_symbol(variable) &&
            (definition_in(variable->declarations) != NULL) == wants_definitions)
          link_copy(arena, module, variable, shared);
  EACH (module, program->modules)
    EACH (variable, module->facts->variables) {
      SymbolCopy *copy = module->copies[variable->index];
      if (copy && !copy->declarers.count)
        list_copy(arena, program, copy, &by_id);
      if (copy)
        PUSH(arena, copy->declarers, (VariableIn){module, variable});
    }
}

static void add_definitions(Arena *arena, Program *program, const Module *module) {
  EACH (export, module->digest->exports) {
    Definitions *definitions = map_get(&program->definitions, export.id);
    if (definitions && export.is_strong)
      map_add(arena, &program->defined_twice, export.id);
    if (!definitions)
      map_put(arena, &program->definitions, export.id, definitions = NEW(arena, Definitions));
    if (!definitions->count || LAST(*definitions).module->seat.device_link != module->seat.device_link)
      PUSH(arena, *definitions, (FunctionIn){module, export.function});
  }
}

Program *program_link(Arena *arena, const Group *group, Digests *digests) {
  Program *program = NEW(arena, Program);
  program->name = arena_strdup(arena, group->name);
  program->image = group->image;
  program->has_main = group->has_main;
  program->is_whole = true;
  EACH (parsed, group->units) {
    program->is_whole &= !parsed->is_stale && !parsed->unit->stands_alone;
    if (parsed->is_stale)
      continue;
    Module *module = NEW(arena, Module);
    *module = (Module){.unit = parsed->unit,
                       .key = parsed->key,
                       .version = parsed->version,
                       .facts = parsed->facts,
                       .digest = digest_of(digests, parsed),
                       .seat = *(const Seat *)map_get(&group->seats, POINTER_KEY(parsed)),
                       .copies = NEW_ARRAY(arena, SymbolCopy *, parsed->facts->variables.count),
                       .is_doubtful = map_get(&group->doubtful, POINTER_KEY(parsed)) != NULL};
    PUSH(arena, program->modules, module);
    add_definitions(arena, program, module);
  }
  settle_rdc(program);
  link_reach(arena, program);
  Map shared = {0};
  link_copies(arena, program, &shared);
  EACH (module, program->modules) {
    if (module->unit->language != LANGUAGE_CUDA)
      link_stand_ins(module, &shared);
    link_uses(arena, program, module);
    program->outline = hash_combine(hash_combine(program->outline, module->digest->outline), module->has_rdc);
  }
  return program;
}
