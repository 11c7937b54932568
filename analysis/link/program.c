#include "analysis/link/program.h"

#include "analysis/link/reach.h"

FunctionIn program_definition(const Program *program, const Module *module, const Function *function) {
  if (definition_in(function->declarations))
    return (FunctionIn){module, function};
  const FunctionIn *found = function->is_external ? map_get(&program->definitions, function->id) : NULL;
  return found ? *found : (FunctionIn){0};
}

static Effects effects_beyond(const Program *program, const Module *module, Handover handover, Arena *scratch,
                              Map *seen) {
  FunctionIn callee = program_definition(program, module, handover.callee);
  const Parameter *parameter =
      callee.function ? function_parameter(callee.function, handover.argument) : NULL;
  if (!parameter || callee.function->is_virtual)
    return EFFECT_ESCAPE;
  if (!map_add(scratch, seen, POINTER_KEY(parameter)))
    return 0;
  Effects effects = parameter->effects;
  EACH (next, parameter->handovers)
    effects |= effects_beyond(program, callee.module, next, scratch, seen);
  return effects;
}

Effects handover_effects(const Program *program, const Module *module, Handover handover) {
  Arena scratch = {0};
  Effects effects = handover.callee ? effects_beyond(program, module, handover, &scratch, &(Map){0}) : 0;
  arena_release(&scratch);
  return effects;
}

Use program_use(const Program *program, const Module *module, const Access *access) {
  return (Use){module, access, access->effects | handover_effects(program, module, access->handover),
               reach_at(module, access->function, access->sides)};
}

static void link_uses(Arena *arena, const Program *program, const Module *module) {
  EACH_REF (access, module->facts->accesses) {
    Copy *copy = module->copies[access->variable->index];
    if (!copy)
      continue;
    PUSH(arena, copy->uses, program_use(program, module, access));
    if (!access->is_dead)
      copy->effects |= LAST(copy->uses).effects;
  }
}

/* To a host compiler, `extern __constant__ int n;` names the stand-in that the runtime knows the symbol by.
 */
static void link_stand_ins(const Module *module, const Map *shared) {
  EACH (variable, module->facts->variables)
    if (variable->is_external && !definition_in(variable->declarations))
      module->copies[variable->index] = map_get(shared, variable->id);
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
    if (function->sides == SIDE_DEVICE && !function->is_kernel && function->is_used &&
        !definition_in(function->declarations))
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

static void link_copies(Arena *arena, Program *program, Module *module, Map *shared) {
  module->copies = NEW_ARRAY(arena, Copy *, module->facts->variables.count);
  EACH (variable, module->facts->variables) {
    if (!variable_is_symbol(variable))
      continue;
    bool is_shared = module->has_rdc && variable->is_external;
    Copy *copy = is_shared ? map_get(shared, variable->id) : NULL;
    if (!copy) {
      copy = NEW(arena, Copy);
      copy->is_shared = is_shared;
      PUSH(arena, program->copies, copy);
      if (is_shared)
        map_put(arena, shared, variable->id, copy);
    }
    if (!copy->variable ||
        (definition_in(variable->declarations) && !definition_in(copy->variable->declarations))) {
      copy->variable = variable;
      copy->module = module;
    }
    PUSH(arena, copy->declarers, (VariableIn){module, variable});
    module->copies[variable->index] = copy;
  }
}

Program *program_link(Arena *arena, const Group *group) {
  Program *program = NEW(arena, Program);
  program->name = arena_strdup(arena, group->name);
  program->has_main = group->has_main;
  program->is_whole = true;
  EACH (parsed, group->units) {
    program->is_whole &= !parsed->is_stale && !parsed->unit->stands_alone;
    if (parsed->is_stale)
      continue;
    Module *module = NEW(arena, Module);
    *module = (Module){.unit = parsed->unit,
                       .facts = parsed->facts,
                       .is_doubtful = map_get(&group->doubtful, POINTER_KEY(parsed)) != NULL};
    PUSH(arena, program->modules, module);
    EACH (function, parsed->facts->functions)
      if (function->is_external && definition_in(function->declarations) &&
          !map_get(&program->definitions, function->id)) {
        FunctionIn *definition = NEW(arena, FunctionIn);
        *definition = (FunctionIn){module, function};
        map_put(arena, &program->definitions, function->id, definition);
      }
  }
  settle_rdc(program);
  compute_reach(arena, program);
  Map shared = {0};
  EACH (module, program->modules)
    link_copies(arena, program, module, &shared);
  EACH (module, program->modules) {
    if (module->unit->language != LANGUAGE_CUDA)
      link_stand_ins(module, &shared);
    link_uses(arena, program, module);
  }
  return program;
}
