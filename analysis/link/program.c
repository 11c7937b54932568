#include "analysis/link/program.h"

#include "analysis/link/reach.h"

FunctionIn program_definition(const Program *program, const Module *module, const Function *function) {
  if (definition_in(function->declarations))
    return (FunctionIn){module, function};
  const FunctionIn *found = function->is_external ? map_get(&program->definitions, function->id) : NULL;
  return found ? *found : (FunctionIn){0};
}

static Effects handover_effects(const Program *program, const Module *module, Handover handover,
                                Arena *scratch, Map *seen) {
  FunctionIn callee = program_definition(program, module, handover.callee);
  const Parameter *parameter =
      callee.function ? function_parameter(callee.function, handover.argument) : NULL;
  if (!parameter || callee.function->is_virtual)
    return EFFECT_ESCAPE;
  if (!map_add(scratch, seen, POINTER_KEY(parameter)))
    return 0;
  Effects effects = parameter->effects;
  EACH (next, parameter->handovers)
    effects |= handover_effects(program, callee.module, next, scratch, seen);
  return effects;
}

Use program_use(const Program *program, const Module *module, const Access *access) {
  Use use = {module, access, access->effects, reach_at(module, access->function, access->sides)};
  if (access->handover.callee) {
    Arena scratch = {0};
    use.effects |= handover_effects(program, module, access->handover, &scratch, &(Map){0});
    arena_release(&scratch);
  }
  return use;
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
  EACH_REF (access, module->facts->accesses) {
    Copy *copy = module->copies[access->variable->index];
    if (!copy)
      continue;
    PUSH(arena, copy->uses, program_use(program, module, access));
    if (!access->is_dead)
      copy->effects |= LAST(copy->uses).effects;
  }
}

Program *program_link(Arena *arena, const Group *group) {
  Program *program = NEW(arena, Program);
  program->name = arena_strdup(arena, group->name);
  program->has_main = group->has_main;
  EACH (parsed, group->units) {
    Module *module = NEW(arena, Module);
    *module = (Module){.unit = parsed->unit, .facts = parsed->facts, .has_rdc = parsed->unit->rdc == RDC_ON};
    PUSH(arena, program->modules, module);
    EACH (function, parsed->facts->functions)
      if (function->is_external && definition_in(function->declarations) &&
          !map_get(&program->definitions, function->id)) {
        FunctionIn *definition = NEW(arena, FunctionIn);
        *definition = (FunctionIn){module, function};
        map_put(arena, &program->definitions, function->id, definition);
      }
  }
  compute_reach(arena, program);
  Map shared = {0};
  EACH (module, program->modules)
    link_copies(arena, program, module, &shared);
  return program;
}

int64_t constant_bytes(const Program *program, const Module *module) {
  int64_t total = 0;
  EACH (copy, program->copies) {
    const Variable *variable = copy->variable;
    bool is_in_bank = module->has_rdc ? copy->module->has_rdc : copy->module == module;
    if (!is_in_bank || variable->space != SPACE_CONSTANT || variable->type->size == UNKNOWN ||
        !definition_in(variable->declarations))
      continue;
    int64_t alignment = variable->alignment > 0 ? variable->alignment : 1;
    total = (total + alignment - 1) / alignment * alignment + variable->type->size;
  }
  return total;
}
