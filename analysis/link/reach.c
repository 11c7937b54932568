#include "analysis/link/reach.h"

typedef LIST(const Call *) Calls;

typedef struct {
  const Program *program;
  Map calls; /* Function -> Calls that it makes */
  LIST(FunctionIn) pending;
  Arena arena;
} Walk;

Reach reach_at(const Module *module, const Function *function, Sides sides) {
  Reach possible = (sides & SIDE_HOST ? REACHED_ON_HOST : 0) |
                   (sides & SIDE_DEVICE ? REACHED_ON_DEVICE | REACHED_BY_LAUNCH : 0);
  return function ? module->reach[function->index] & possible : possible;
}

static void mark(Walk *walk, FunctionIn in, Reach reach) {
  if (!in.function)
    return;
  reach &= reach_at(in.module, NULL, in.function->sides);
  Reach *known = &in.module->reach[in.function->index];
  if (reach & ~*known) {
    *known |= reach;
    PUSH(&walk->arena, walk->pending, in);
  }
}

static void follow(Walk *walk, const Module *module, const Call *call) {
  Reach reach = reach_at(module, call->caller, call->sides);
  if (call->is_dead)
    return;
  const Function *callee = call->callee;
  /* A lambda or a functor that host code makes, or a device function that it names, is on its way to a
   * kernel. */
  bool is_handed_on = call->kind == CALL_FUNCTOR ||
                      (call->kind == CALL_ADDRESS && (callee->sides == SIDE_DEVICE || callee->is_lambda));
  if ((callee->is_kernel || is_handed_on) && reach & (REACHED_ON_HOST | REACHED_BY_LAUNCH))
    reach =
        REACHED_BY_LAUNCH | (callee->sides == SIDE_DEVICE ? REACHED_ON_DEVICE : reach & REACHED_ON_DEVICE);
  else if (call->kind == CALL_ADDRESS)
    reach &= (Reach)~REACHED_ON_HOST;
  mark(walk, (FunctionIn){module, call->callee}, reach);
  mark(walk, program_definition(walk->program, module, call->callee), reach);
}

/* To a host compiler, a shared header's __device__ functions look like any other inline ones. */
static bool may_be_for_device(const Module *module, const Function *function) {
  return module->unit->language != LANGUAGE_CUDA &&
         principal_span(function->declarations).path != module->unit->path &&
         (function->is_inline || function->is_instantiation || !function->is_external);
}

static void start_module(Walk *walk, const Module *module) {
  EACH (function, module->facts->functions)
    if ((function->sides == SIDE_HOST && !may_be_for_device(module, function)) || function->is_kernel ||
        (function->sides == SIDE_DEVICE && function->is_external && !function->is_inline &&
         !function->is_instantiation))
      mark(walk, (FunctionIn){module, function}, REACHED_ON_HOST | REACHED_ON_DEVICE);
  EACH_REF (call, module->facts->calls) {
    if (!call->caller) {
      follow(walk, module, call);
      continue;
    }
    Calls *calls = map_get(&walk->calls, POINTER_KEY(call->caller));
    if (!calls)
      map_put(&walk->arena, &walk->calls, POINTER_KEY(call->caller), calls = NEW(&walk->arena, Calls));
    PUSH(&walk->arena, *calls, call);
  }
}

void compute_reach(Arena *arena, Program *program) {
  Walk walk = {.program = program};
  EACH (module, program->modules)
    module->reach = NEW_ARRAY(arena, Reach, module->facts->functions.count);
  EACH (module, program->modules)
    start_module(&walk, module);
  while (walk.pending.count) {
    FunctionIn caller = walk.pending.items[--walk.pending.count];
    const Calls *calls = map_get(&walk.calls, POINTER_KEY(caller.function));
    if (calls)
      EACH (call, *calls)
        follow(&walk, caller.module, call);
  }
  arena_release(&walk.arena);
}
