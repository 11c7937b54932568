#include "analysis/ide/costs/shapes.h"

/* One with several samples rests on a size that only a run can tell. */
static int64_t fixed_value(const Amount *amount) {
  return amount->samples.count == 1 && amount->samples.items[0] >= 0 ? amount->samples.items[0] : UNKNOWN;
}

static int64_t threads_of(const Event *launch) {
  int64_t threads = 1;
  for (int axis = AMOUNT_BLOCK_X; axis <= AMOUNT_BLOCK_Z && threads != UNKNOWN; axis++) {
    int64_t extent = fixed_value(launch->amounts[axis]);
    threads = extent > 0 && extent <= UINT16_MAX ? threads * extent : UNKNOWN;
  }
  return threads;
}

static int by_place(const void *left, const void *right) {
  const LaunchShape *a = left, *b = right;
  int order = span_compare(a->span, b->span);
  order = order ? order : ORDER((uint64_t)a->threads, (uint64_t)b->threads);
  return order ? order : ORDER((uint64_t)a->dynamic_shared, (uint64_t)b->dynamic_shared);
}

LaunchShapes launch_shapes(Arena *arena, const Analysis *analysis) {
  LaunchShapes shapes = {0};
  EACH (program, analysis->programs)
    EACH (witness, program->flow->witnesses[EVENT_LAUNCH]) {
      RoutineIn kernel = site_routine(witness, witness.event->kernel);
      if (kernel.routine)
        PUSH(arena, shapes,
             (LaunchShape){program, kernel, event_span(witness), threads_of(witness.event),
                           fixed_value(witness.event->amounts[AMOUNT_COUNT])});
    }
  SORT(shapes, by_place);
  return shapes;
}

bool shape_launches(LaunchShape shape, const Facts *facts, const Function *kernel) {
  if (shape.kernel.routine->id == kernel->id)
    EACH (module, shape.program->modules)
      if (module->facts == facts && (kernel->is_external || module == shape.kernel.module))
        return true;
  return false;
}
