#include "analysis/flow/run/names.h"

enum { MOST_NAMES = 48 };

static void add_name(Machine *machine, Life *life, Site site) {
  EACH (name, life->names)
    if (name.routine == site.routine && name.place.begin == site.place.begin)
      return;
  if (life->names.count < MOST_NAMES)
    PUSH(&machine->host.arena, life->names, site);
}

void name_value(Thread *thread, Value value, Place place) {
  Linked *routine = top_frame(thread)->context->routine;
  Definition *definition =
      value.term && !value.number && !thread->lane ? definition_of(terms_of(thread), value.term) : NULL;
  if (definition && definition->kind == DEFINED_ATOM && !definition->name.routine)
    definition->name = site_in(thread->machine, routine, place);
  if (value.object && value.object->life && !place.in_macro)
    add_name(thread->machine, value.object->life, site_in(thread->machine, routine, place));
}
