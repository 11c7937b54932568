#include "analysis/link/crossings.h"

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
static bool is_touched_by_host(const Copy *copy) {
  return copy->is_shared || copy->variable->space == SPACE_MANAGED ||
         copy->effects & (EFFECT_UPLOAD | EFFECT_DOWNLOAD | EFFECT_LOCATE);
}

Crossings module_crossings(Arena *arena, const Module *module) {
  Crossings crossings = {0};
  EACH (variable, module->facts->variables)
    if (variable_is_symbol(variable) && !variable->is_invalid &&
        is_touched_by_host(module->copies[variable->index]))
      add(arena, &crossings, variable->type, principal_span(variable->declarations));
  EACH (function, module->facts->functions)
    if (function->is_kernel)
      EACH (parameter, function->parameters)
        add(arena, &crossings, parameter.type, principal_span(function->declarations));
  EACH_REF (transfer, module->facts->transfers)
    if (transfer->kind == TRANSFER_COPY && !transfer->site.is_dead &&
        transfer->direction.value != HOST_TO_HOST && transfer->direction.value != DEVICE_TO_DEVICE) {
      add(arena, &crossings, transfer->source.type, transfer->site.name);
      add(arena, &crossings, transfer->destination.type, transfer->site.name);
    }
  EACH_REF (launch, module->facts->launches)
    EACH (pointer, launch->pointers)
      add(arena, &crossings, pointer.target.type, launch->site.name);
  return crossings;
}
