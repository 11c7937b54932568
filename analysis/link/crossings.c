#include "analysis/link/crossings.h"
#include "analysis/link/flow.h"

static void add(Arena *arena, Crossings *crossings, const Type *type, Span place) {
  type = type ? type_innermost(type) : NULL;
  if (!type || !type->span.path)
    return;
  EACH (known, *crossings)
    if (known.type->id == type->id)
      return;
  PUSH(arena, *crossings, (Crossing){type, place});
}

/* What only device code touches has one layout that matters. */
static bool is_touched_by_host(const SymbolCopy *copy) {
  return copy->is_shared || copy->variable->space == SPACE_MANAGED ||
         copy->effects & (EFFECT_UPLOAD | EFFECT_DOWNLOAD | EFFECT_LOCATE);
}

static void add_pointee(Arena *arena, Crossings *crossings, const Module *module, Witness witness,
                        const Pointer *pointer) {
  Element element = pointer_element(pointer);
  if (element.id)
    add(arena, crossings, facts_type(module->facts, element.id, SIDE_BOTH),
        site_span(witness, witness.event->name));
}

static void add_transfer(Arena *arena, Crossings *crossings, const Module *module, Witness witness) {
  const Event *event = witness.event;
  if (event->kind == EVENT_SENT) {
    if (event->first->storage == STORAGE_PINNED || event->first->storage == STORAGE_MANAGED)
      add_pointee(arena, crossings, module, witness, event->first);
  } else if (!amount_is(event->amounts[AMOUNT_DIRECTION], HOST_TO_HOST) &&
             !amount_is(event->amounts[AMOUNT_DIRECTION], DEVICE_TO_DEVICE)) {
    add_pointee(arena, crossings, module, witness, event->second);
    add_pointee(arena, crossings, module, witness, event->first);
  }
}

Crossings module_crossings(Arena *arena, const Program *program, const Module *module) {
  Crossings crossings = {0};
  EACH (variable, module->facts->variables)
    if (variable_is_symbol(variable) && !variable->is_invalid &&
        is_touched_by_host(module->copies[variable->index]))
      add(arena, &crossings, variable->type, principal_span(variable->declarations));
  EACH (function, module->facts->functions)
    if (function->is_kernel)
      EACH (parameter, function->parameters)
        add(arena, &crossings, parameter.type, principal_span(function->declarations));
  const Witnesses *transfers = map_get(&program->flow->transfers, POINTER_KEY(module));
  if (transfers)
    EACH (witness, *transfers)
      add_transfer(arena, &crossings, module, witness);
  return crossings;
}
