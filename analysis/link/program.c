#include "analysis/link/program.h"

bool function_is_strong(const Function *function) {
  return function->is_external && !function->is_inline && !function->is_instantiation && !function->is_lambda;
}

bool module_sees(const Module *user, const Module *definer) {
  Seat one = user->seat, other = definer->seat;
  return one.is_anywhere || other.is_anywhere || one.device_link == other.device_link ||
         (one.image == other.image && one.device_link == one.image);
}

bool share_a_bank(const Module *one, const Module *other) {
  return one == other || (one->has_rdc && other->has_rdc && one->seat.device_link == other->seat.device_link);
}

FunctionIn program_definition(const Program *program, const Module *module, const Function *function) {
  if (function->is_defined)
    return (FunctionIn){module, function};
  const Definitions *found = function->is_external ? map_get(&program->definitions, function->id) : NULL;
  if (found)
    EACH (definition, *found)
      if (module_sees(module, definition.module))
        return definition;
  return found ? found->items[0] : (FunctionIn){0};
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

Reach reach_of_sides(Sides sides) {
  return (sides & SIDE_HOST ? REACHED_ON_HOST : 0) |
         (sides & SIDE_DEVICE ? REACHED_ON_DEVICE | REACHED_BY_LAUNCH : 0);
}

Reach reach_at(const Module *module, const Function *function, Sides sides) {
  return function ? module->reach[function->index] & reach_of_sides(sides) : reach_of_sides(sides);
}

Use program_use(const Program *program, const Module *module, const Access *access) {
  return (Use){module, access, access->effects | handover_effects(program, module, access->handover),
               reach_at(module, access->function, access->sides)};
}
