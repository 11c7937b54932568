#include "analysis/link/linker.h"

#include "analysis/link/reach.h"

static void link_uses(Arena *arena, const Program *program, const Module *module) {
  EACH_REF (access, module->facts->accesses) {
    SymbolCopy *copy = module->copies[access->variable->index];
    if (!copy)
      continue;
    PUSH(arena, copy->uses, program_use(program, module, access));
    if (!access->is_dead)
      copy->effects |= LAST(copy->uses).effects;
  }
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

/* Whether the unit can only be right with separate compilation. */
static bool needs_rdc(const Facts *facts) {
  EACH (variable, facts->variables) {
    if (!variable_is_symbol(variable) || !variable->is_external || variable->is_template)
      continue;
    bool is_defined = definition_in(variable->declarations) != NULL;
    if (variable->is_inline || (is_defined ? variable->declarations.count > 1 : variable->is_used))
      return true;
  }
  EACH (function, facts->functions)
    if (function->sides == SIDE_DEVICE && !function->is_kernel && function->is_used && !function->is_defined)
      return true;
  return false;
}

static void settle_rdc(Program *program) {
  bool is_needed = false;
  EACH (module, program->modules)
    is_needed = is_needed || (module->unit->rdc == RDC_UNKNOWN && needs_rdc(module->facts));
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
  EACH (function, module->facts->functions) {
    if (!function->is_external || !function->is_defined)
      continue;
    Definitions *definitions = map_get(&program->definitions, function->id);
    if (definitions && function_is_strong(function))
      map_add(arena, &program->defined_twice, function->id);
    if (!definitions)
      map_put(arena, &program->definitions, function->id, definitions = NEW(arena, Definitions));
    if (!definitions->count || LAST(*definitions).module->seat.device_link != module->seat.device_link)
      PUSH(arena, *definitions, (FunctionIn){module, function});
  }
}

Program *program_link(Arena *arena, const Group *group) {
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
                       .facts = parsed->facts,
                       .seat = *(const Seat *)map_get(&group->seats, POINTER_KEY(parsed)),
                       .copies = NEW_ARRAY(arena, SymbolCopy *, parsed->facts->variables.count),
                       .is_doubtful = map_get(&group->doubtful, POINTER_KEY(parsed)) != NULL};
    module->key = parsed->key;
    PUSH(arena, program->modules, module);
    add_definitions(arena, program, module);
  }
  settle_rdc(program);
  compute_reach(arena, program);
  Map shared = {0};
  link_copies(arena, program, &shared);
  EACH (module, program->modules) {
    if (module->unit->language != LANGUAGE_CUDA)
      link_stand_ins(module, &shared);
    link_uses(arena, program, module);
  }
  return program;
}
