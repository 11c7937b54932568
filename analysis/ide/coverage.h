/* How much of the workspace the interpreter could judge, since its silence says nothing of the rest. */
#pragma once
#include "analysis/analysis.h"

/* From best to worst. */
typedef enum {
  LAUNCH_KNOWN, /* its shape, and the size of each buffer that it uses */
  LAUNCH_LACKS_SIZES,
  LAUNCH_LACKS_SHAPE,
  LAUNCH_LACKS_STEPS,
  LAUNCH_LACKS_KERNEL,
  LAUNCH_IS_NESTED,
  LAUNCH_NOT_REACHED,
  LAUNCH_STATE_COUNT
} LaunchState;

typedef struct {
  Span span;
  LaunchState state; /* the best of the times that it ran */
} CoveredLaunch;

typedef struct {
  LIST(CoveredLaunch *) launches;
  uint32_t by_state[LAUNCH_STATE_COUNT];
  uint32_t runs, spent_runs; /* the latter with those that had no budget to start */
} Coverage;

Coverage flow_coverage(Arena *arena, const Analysis *analysis);
const char *launch_state_text(LaunchState state);
