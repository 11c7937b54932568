/* Joins what nvcc made to the kernels in the text, and to their launches. */
#pragma once
#include "analysis/ide/costs/occupancy.h"
#include "analysis/ide/costs/shapes.h"
#include "analysis/ide/mentions.h"

typedef struct {
  LaunchShape shape;
  Occupancy
      occupancy; /* zeroed if the block is not known; an upper bound if the dynamic shared memory is not */
} LaunchCost;

/* One instance of a kernel, on one architecture. */
typedef struct {
  const KernelCost *cost;
  Measurement from;
  const Function *function; /* NULL if clang did not see it */
  bool is_exact;            /* `function` is this very instance, and not just one of the same template */
  LIST(LaunchCost) launches;
} KernelInstance;
typedef LIST(KernelInstance) KernelInstances;

/* By place. One that several units compile alike is listed once. */
KernelInstances kernel_instances(Arena *arena, const Analysis *analysis, Measurements measurements);
/* Those that the name stands for: at a launch, the one instance that it starts. */
KernelInstances instances_named_by(Arena *arena, KernelInstances all, Mention kernel);
/* As "smooth", "sim::smooth" or "smooth<float, 4>". */
bool instance_is_called(Arena *arena, const KernelInstance *instance, const char *name);
Span instance_span(Sources *sources, const KernelInstance *instance); /* its name, else its line */
Findings spill_findings(Arena *arena, const Analysis *analysis, KernelInstances instances);
