#include "analysis/ide/coverage.h"

#include "analysis/link/flow.h"

typedef struct {
  Arena *arena;
  const Analysis *analysis;
  Coverage coverage;
  Map by_place;
} Tally;

static void count_launch(Tally *tally, Span span, LaunchState state) {
  if (!span.path || !project_contains(tally->analysis->project, span.path))
    return;
  Hash place = hash_combine(POINTER_KEY(span.path), span_line(tally->analysis->sources, span));
  CoveredLaunch *launch = map_get(&tally->by_place, place);
  if (!launch) {
    map_put(tally->arena, &tally->by_place, place, launch = NEW(tally->arena, CoveredLaunch));
    *launch = (CoveredLaunch){span, state};
    PUSH(tally->arena, tally->coverage.launches, launch);
  }
  launch->state = state < launch->state ? state : launch->state;
}

static LaunchState state_of(const Event *launch) {
  return launch->unknowns & UNKNOWN_KERNEL  ? LAUNCH_LACKS_KERNEL
         : launch->unknowns & UNKNOWN_ALL   ? LAUNCH_LACKS_STEPS
         : launch->unknowns & UNKNOWN_SHAPE ? LAUNCH_LACKS_SHAPE
         : launch->unknowns & UNKNOWN_SIZES ? LAUNCH_LACKS_SIZES
                                            : LAUNCH_KNOWN;
}

static void count_program(Tally *tally, const Program *program) {
  tally->coverage.runs += program->flow->runs + program->flow->unstarted;
  tally->coverage.spent_runs += program->flow->spent_runs + program->flow->unstarted;
  EACH (witness, program->flow->witnesses[EVENT_LAUNCH])
    count_launch(tally, event_span(witness), state_of(witness.event));
  EACH (module, program->modules)
    EACH_REF (call, module->facts->calls)
      if (call->kind == CALL_LAUNCH && !call->is_dead)
        count_launch(tally, call->span,
                     call->caller && !(call->caller->sides & SIDE_HOST) ? LAUNCH_IS_NESTED
                                                                        : LAUNCH_NOT_REACHED);
}

static int by_place(const void *a, const void *b) {
  return span_compare((*(CoveredLaunch *const *)a)->span, (*(CoveredLaunch *const *)b)->span);
}

Coverage flow_coverage(Arena *arena, const Analysis *analysis) {
  Tally tally = {.arena = arena, .analysis = analysis};
  EACH (program, analysis->programs)
    count_program(&tally, program);
  SORT(tally.coverage.launches, by_place);
  EACH (launch, tally.coverage.launches)
    tally.coverage.by_state[launch->state]++;
  return tally.coverage;
}

const char *launch_state_text(LaunchState state) {
  static const char *const texts[LAUNCH_STATE_COUNT] = {
      [LAUNCH_KNOWN] = "the shape and the buffers' sizes are known",
      [LAUNCH_LACKS_SIZES] = "a buffer's size is not known",
      [LAUNCH_LACKS_SHAPE] = "the grid or the block is not known",
      [LAUNCH_LACKS_STEPS] = "no steps were left for the threads",
      [LAUNCH_LACKS_KERNEL] = "the kernel's code is not in sight",
      [LAUNCH_IS_NESTED] = "device code makes the launch",
      [LAUNCH_NOT_REACHED] = "no run came to the launch",
  };
  return texts[state];
}
