#include "analysis/rules/shared_memory.h"

#include "analysis/source/wording.h"

#include <inttypes.h>

enum { STATIC_SHARED_BYTES = 48 * 1024 };

/* The compiler drops one that is never read. */
static bool takes_room(const Access *access) {
  const Variable *variable = access->variable;
  return variable->space == SPACE_SHARED && variable->type->size > 0 && !variable->is_invalid &&
         !access->is_dead && definition_in(variable->declarations) &&
         (access->effects & (EFFECT_READ | EFFECT_ESCAPE) || access->handover.callee);
}

static Map functions_run_by(Check *check, const Facts *facts, const Function *kernel) {
  Map run = {0};
  map_add(&check->scratch, &run, POINTER_KEY(kernel));
  for (uint32_t known = 0; known != run.count;) {
    known = run.count;
    EACH (call, facts->calls)
      if (call.kind == CALL_DIRECT && !call.is_dead && call.sides & SIDE_DEVICE &&
          map_get(&run, POINTER_KEY(call.caller)))
        map_add(&check->scratch, &run, POINTER_KEY(call.callee));
  }
  return run;
}

static void check_kernel(Check *check, const Facts *facts, const Function *kernel) {
  Map run = functions_run_by(check, facts, kernel), counted = {0};
  const Variable *largest = NULL;
  int64_t bytes = 0;
  EACH_REF (access, facts->accesses)
    if (takes_room(access) && map_get(&run, POINTER_KEY(access->function)) &&
        map_add(&check->scratch, &counted, POINTER_KEY(access->variable))) {
      bytes += access->variable->type->size;
      largest = !largest || access->variable->type->size > largest->type->size ? access->variable : largest;
    }
  if (!largest || bytes <= STATIC_SHARED_BYTES)
    return;
  Finding *finding = report(check, principal_span(largest->declarations), kernel->name,
                            "'%s' has %" PRId64
                            " bytes of static shared memory and a kernel may have %d, so the build fails; "
                            "make '%s' smaller, or ask for it as dynamic shared memory",
                            kernel->name, bytes, STATIC_SHARED_BYTES, largest->name);
  add_note(check, finding, principal_span(kernel->declarations), "the kernel");
  EACH (variable, facts->variables)
    if (variable != largest && map_get(&counted, POINTER_KEY(variable)))
      add_note(check, finding, principal_span(variable->declarations), "'%s' takes %s", variable->name,
               bytes_text(check->arena, variable->type->size));
}

void check_static_shared_memory(Check *check, const Module *module) {
  const Unit *unit = module->unit;
  int64_t all = 0;
  EACH (variable, module->facts->variables)
    all += variable->space == SPACE_SHARED && variable->type->size > 0 && all <= STATIC_SHARED_BYTES
               ? variable->type->size
               : 0;
  /* Code for one particular GPU, as sm_90a, may take all that it has. */
  if (all <= STATIC_SHARED_BYTES ||
      (unit->variant < unit->architectures.count && unit->architectures.items[unit->variant].suffix))
    return;
  EACH (function, module->facts->functions)
    if (function->is_kernel && definition_in(function->declarations))
      check_kernel(check, module->facts, function);
}
