#include "analysis/link/reach.h"

/* A module's calls by caller, as chains of their places among its calls, counted from 1. */
typedef struct {
  uint32_t *first; /* by function index */
  uint32_t *next;  /* by place */
} Chains;

typedef struct {
  const Program *program; /* or NULL, to stay in one module */
  Map chains;             /* by module */
  LIST(FunctionIn) pending;
  Arena arena;
} Walk;

static void mark(Walk *walk, FunctionIn in, Reach reach) {
  if (!in.function)
    return;
  reach &= reach_of_sides(in.function->sides);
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
  if (!callee->is_defined && walk->program)
    mark(walk, program_definition(walk->program, module, callee), reach);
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
  EACH_REF (call, module->facts->calls)
    if (!call->caller)
      follow(walk, module, call);
}

static const Chains *chains_of(Walk *walk, const Module *module) {
  const Facts *facts = module->facts;
  Chains *chains = map_get(&walk->chains, POINTER_KEY(module));
  if (chains)
    return chains;
  map_put(&walk->arena, &walk->chains, POINTER_KEY(module), chains = NEW(&walk->arena, Chains));
  chains->first = NEW_ARRAY(&walk->arena, uint32_t, facts->functions.count);
  chains->next = NEW_ARRAY(&walk->arena, uint32_t, facts->calls.count + 1);
  for (uint32_t place = facts->calls.count; place; place--) {
    const Function *caller = facts->calls.items[place - 1].caller;
    if (caller) {
      chains->next[place] = chains->first[caller->index];
      chains->first[caller->index] = place;
    }
  }
  return chains;
}

static void follow_pending(Walk *walk) {
  while (walk->pending.count) {
    FunctionIn caller = walk->pending.items[--walk->pending.count];
    const Chains *chains = chains_of(walk, caller.module);
    for (uint32_t place = chains->first[caller.function->index]; place; place = chains->next[place])
      follow(walk, caller.module, &caller.module->facts->calls.items[place - 1]);
  }
}

Reach *own_reach(Arena *arena, const Unit *unit, const Facts *facts) {
  Module alone = {.unit = unit, .facts = facts, .reach = NEW_ARRAY(arena, Reach, facts->functions.count)};
  Walk walk = {0};
  start_module(&walk, &alone);
  follow_pending(&walk);
  arena_release(&walk.arena);
  return alone.reach;
}

void spread_reach(const Program *program, CallsIn outward) {
  Walk walk = {.program = program};
  EACH (in, outward)
    follow(&walk, in.module, in.call);
  follow_pending(&walk);
  arena_release(&walk.arena);
}
