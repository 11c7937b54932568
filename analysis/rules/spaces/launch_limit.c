#include "analysis/rules/rule.h"
#include "analysis/rules/shared_memory.h"

#include <inttypes.h>
#include <string.h>

enum { THREADS_IN_A_BLOCK = 1024 };

/* The least that the block can hold, whatever its unknown extents are. */
static int64_t least_threads(const OldLaunch *launch) {
  int64_t threads = 1;
  for (int axis = 0; axis < 3; axis++)
    threads *= launch->block[axis] > 0 && threads <= INT32_MAX ? launch->block[axis] : 1;
  return threads;
}

static const char *beyond_hardware(Arena *arena, const OldLaunch *launch) {
  static const int64_t block_limits[] = {THREADS_IN_A_BLOCK, THREADS_IN_A_BLOCK, 64},
                       grid_limits[] = {INT32_MAX, 65535, 65535};
  if (least_threads(launch) > THREADS_IN_A_BLOCK)
    return arena_printf(arena, "the block has %" PRId64 " threads and the GPU allows %d",
                        least_threads(launch), THREADS_IN_A_BLOCK);
  for (int axis = 0; axis < 3; axis++) {
    bool is_block = launch->block[axis] > block_limits[axis];
    if (is_block || launch->grid[axis] > grid_limits[axis])
      return arena_printf(arena, "the %s's %c is %" PRId64 " and the GPU allows %" PRId64,
                          is_block ? "block" : "grid", "xyz"[axis],
                          is_block ? launch->block[axis] : launch->grid[axis],
                          is_block ? block_limits[axis] : grid_limits[axis]);
  }
  return NULL;
}

/* if (BLOCK <= properties.maxThreadsPerBlock) */
static bool may_ask_the_gpu(Check *check, const OldLaunch *launch) {
  const Declaration *caller =
      launch->site.function ? definition_in(launch->site.function->declarations) : NULL;
  const char *text =
      caller && launch->is_conditional ? span_text(&check->scratch, check->sources, caller->value) : "";
  return strcasestr(text, "maxThreads") || strcasestr(text, "maxGrid") || strstr(text, "MaxBlockDim");
}

static void check_launch(Check *check, const Module *module, const OldLaunch *launch) {
  const Function *kernel = launch->kernel;
  const char *fault = beyond_hardware(check->arena, launch);
  /* Bounds that depend on __CUDA_ARCH__ go with a choice of launch at run time, and we see one architecture.
   */
  bool may_suit_another_gpu = launch->is_conditional && module->facts->types.count &&
                              module->facts->types.items[0]->sides != SIDE_BOTH;
  bool breaks_bounds = !fault && kernel && kernel->max_threads > 0 &&
                       least_threads(launch) > kernel->max_threads && !may_suit_another_gpu;
  if (breaks_bounds)
    fault = arena_printf(
        check->arena, "the block has %" PRId64 " threads and the kernel's __launch_bounds__ allow %" PRId64,
        least_threads(launch), kernel->max_threads);
  if (!fault || may_ask_the_gpu(check, launch))
    return;
  Finding *finding = report(check, launch->site.name, kernel ? kernel->name : NULL,
                            "%s, so the launch fails and the kernel never runs; make it smaller", fault);
  if (breaks_bounds)
    add_note(check, finding, principal_span(kernel->declarations), "the bounds are set here");
}

/* step<<<1, dim3(64, 32)>>>(); */
static void check_launch_limit(Check *check) {
  EACH (module, check->program->modules)
    check_static_shared_memory(check, module);
  EACH (module, check->program->modules)
    EACH_REF (launch, module->facts->launches)
      if (!launch->site.is_dead)
        check_launch(check, module, launch);
}

const Rule rule_launch_limit = {
    .name = "launch-limit",
    .severity = SEVERITY_ERROR,
    .check = check_launch_limit,
    .summary = "A launch has a constant block or grid beyond the hardware's limits or the kernel's "
               "`__launch_bounds__`.",
    .details = "A block holds at most 1,024 threads, and 64 along z. A grid holds at most 65,535 blocks "
               "along y and z. A launch beyond "
               "that returns an error that few programs check, and the kernel never runs. A kernel also has "
               "at most 48 KiB of static shared memory.\n\nIt is silent "
               "for a shape that the program tests before the launch.",
    .faulty = "step<<<1, dim3(64, 32)>>>();\n",
    .mended = "step<<<2, dim3(32, 32)>>>();\n",
};
