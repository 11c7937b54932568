#include "analysis/ide/kernel.h"

#include "analysis/link/flow.h"
#include "base/strings.h"

bool is_instance_of(const Function *function, Mention kernel) {
  if (function->is_kernel)
    EACH (declaration, function->declarations)
      if (span_equal(declaration.name, kernel.entity->declaration) ||
          span_equal(declaration.name, kernel.span))
        return true;
  return function->id == kernel.entity->id;
}

static int64_t aligned(int64_t offset, int64_t alignment) {
  return alignment > 0 ? (offset + alignment - 1) / alignment * alignment : offset;
}

static Layout lay_out_parameters(Arena *arena, const Function *kernel) {
  Type *block = NEW(arena, Type);
  *block = (Type){.kind = TYPE_STRUCT,
                  .name = kernel->name,
                  .alignment = 1,
                  .sides = SIDE_BOTH,
                  .span = principal_span(kernel->declarations)};
  EACH (parameter, kernel->parameters) {
    if (!parameter.type || parameter.type->size == UNKNOWN)
      return (Layout){0};
    block->size = aligned(block->size, parameter.type->alignment);
    PUSH(arena, block->members,
         (Member){.name = parameter.name,
                  .type_name = parameter.type_name,
                  .type = parameter.type,
                  .bit_offset = block->size * 8});
    block->size += parameter.type->size;
  }
  Layout layout = layout_flatten(arena, block);
  layout.label = "";
  return layout;
}

typedef struct {
  Arena *arena;
  const Program *program;
  KernelSummary summary;
  Map seen;
} Walk;

static void add_variable(Walk *walk, const Variable *variable) {
  if (!map_add(walk->arena, &walk->seen, variable->id))
    return;
  KernelSummary *summary = &walk->summary;
  if (variable->space == SPACE_CONSTANT)
    PUSH(walk->arena, summary->constants, variable->name);
  else if (variable->space == SPACE_SHARED && variable->type->size == UNKNOWN)
    summary->has_dynamic_shared = true;
  else if (variable->space == SPACE_SHARED)
    summary->shared_bytes = aligned(summary->shared_bytes, variable->alignment) + variable->type->size;
}

static void add_function(Walk *walk, FunctionIn in) {
  if (!in.function || !map_add(walk->arena, &walk->seen, POINTER_KEY(in.function)))
    return;
  EACH_REF (access, in.module->facts->accesses)
    if (access->function == in.function && access->sides & SIDE_DEVICE && !access->is_dead)
      add_variable(walk, access->variable);
  EACH_REF (call, in.module->facts->calls)
    if (call->caller == in.function && call->sides & SIDE_DEVICE && !call->is_dead &&
        !call->callee->is_kernel)
      add_function(walk, program_definition(walk->program, in.module, call->callee));
}

const Function *instance_named_by(Mention kernel) {
  const Function *named = NULL;
  EACH_REF (call, kernel.facts->calls)
    if (call->callee->is_kernel && span_touches(call->span, kernel.span.path, kernel.span.begin)) {
      if (named && named != call->callee)
        return NULL;
      named = call->callee;
    }
  return named;
}

KernelSummary kernel_summary(Arena *arena, const Analysis *analysis, Mention kernel) {
  ModuleIn in = module_of(analysis, kernel.facts);
  Walk walk = {.arena = arena, .program = in.program};
  const Function *named = instance_named_by(kernel);
  EACH (function, kernel.facts->functions)
    if (in.module && (named ? function == named : is_instance_of(function, kernel))) {
      walk.summary.is_one_of_several = walk.summary.function != NULL;
      if (walk.summary.function)
        break;
      walk.summary.function = function;
      walk.summary.parameters = lay_out_parameters(arena, function);
      add_function(&walk, program_definition(in.program, in.module, function));
    }
  return walk.summary;
}

static int by_place(const void *a, const void *b) {
  return span_compare(*(const Span *)a, *(const Span *)b);
}

static bool is_launch_of(const Call *call, Mention kernel) {
  return call->kind == CALL_LAUNCH && string_equal(call->callee->name, kernel.entity->name) &&
         is_instance_of(call->callee, kernel);
}

bool is_in_kernel(Witness witness, Mention kernel) {
  RoutineIn in = site_routine(witness, witness.event->kernel);
  if (in.routine && strstr(in.routine->name, kernel.entity->name))
    EACH (function, in.module->facts->functions)
      if (function->id == in.routine->id)
        return is_instance_of(function, kernel);
  return false;
}

static bool holds_any(Span outer, Spans spans) {
  EACH (span, spans)
    if (span_contains(outer, span))
      return true;
  return false;
}

/* Where the kernel is handed to the function that launches it, or else the launch itself. */
static Span naming_of(Witness witness, Mention kernel) {
  EACH (step, witness.event->trace) {
    RoutineIn in = site_routine(witness, step);
    Span span = site_span(witness, step);
    if (in.module)
      EACH_REF (call, in.module->facts->calls)
        if (call->kind == CALL_ADDRESS && span_contains(span, call->span) &&
            is_instance_of(call->callee, kernel))
          return call->span;
  }
  return site_span(witness, witness.event->name);
}

Spans kernel_launches(Arena *arena, const Analysis *analysis, Mention kernel) {
  Spans launches = {0};
  Map seen = {0};
  EACH (parsed, analysis->units)
    if (parsed->facts && !parsed->is_stale)
      EACH_REF (call, parsed->facts->calls)
        if (is_launch_of(call, kernel) && map_add(arena, &seen, span_key(call->span)))
          PUSH(arena, launches, call->span);
  EACH (program, analysis->programs)
    EACH (witness, program->flow->witnesses[EVENT_LAUNCH]) {
      /* Through a pointer, or by cudaLaunchKernel. */
      if (!is_in_kernel(witness, kernel) || holds_any(event_span(witness), launches))
        continue;
      Span name = naming_of(witness, kernel);
      if (name.path && map_add(arena, &seen, span_key(name)))
        PUSH(arena, launches, name);
    }
  SORT(launches, by_place);
  return launches;
}
