/* The shapes that the programs launch their kernels with. */
#pragma once
#include "analysis/analysis.h"
#include "analysis/link/flow.h"

typedef struct {
  const Program *program;
  RoutineIn kernel;
  Span span;
  int64_t threads, dynamic_shared; /* each may be UNKNOWN */
} LaunchShape;
typedef LIST(LaunchShape) LaunchShapes;

LaunchShapes launch_shapes(Arena *arena, const Analysis *analysis); /* by place */
bool shape_launches(LaunchShape shape, const Facts *facts, const Function *kernel);
