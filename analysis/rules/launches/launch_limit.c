#include "analysis/edits/arguments.h"
#include "analysis/rules/shared_memory.h"
#include "analysis/rules/witness.h"

#include <inttypes.h>

enum { THREADS_IN_A_BLOCK = 1024, SHARED_BYTES_UNASKED = 48 * 1024 };

/* Over all trials; 1 if it is not known. */
static int64_t least(const Amount *amount) {
  int64_t number = amount_is_known(amount) ? INT64_MAX : 1;
  EACH (sample, amount->samples)
    number = sample < number ? sample : number;
  return number;
}

static int64_t least_product(const Event *event, AmountKind first_axis) {
  int64_t product = 1;
  for (uint32_t axis = 0; axis < 3; axis++)
    product *= least(event->amounts[first_axis + axis]) > 0 && product <= INT32_MAX
                   ? least(event->amounts[first_axis + axis])
                   : 1;
  return product;
}

static const char *beyond_hardware(Arena *arena, const Event *event) {
  static const int64_t limits[] = {INT32_MAX, 65535, 65535, THREADS_IN_A_BLOCK, THREADS_IN_A_BLOCK, 64};
  if (least_product(event, AMOUNT_BLOCK_X) > THREADS_IN_A_BLOCK)
    return arena_printf(arena, "the block has %" PRId64 " threads and the GPU allows %d",
                        least_product(event, AMOUNT_BLOCK_X), THREADS_IN_A_BLOCK);
  for (size_t i = 0; i < COUNT_OF(limits); i++) {
    const Amount *extent = event->amounts[AMOUNT_GRID_X + i];
    if (least(extent) > limits[i])
      return arena_printf(arena, "the %s's %c is %" PRId64 " and the GPU allows %" PRId64,
                          i < 3 ? "grid" : "block", "xyz"[i % 3], least(extent), limits[i]);
    /* No work at all is often meant, but not a division that loses it. */
    if (amount_is(extent, 0) && !event->doubts && extent->samples.count == 1 &&
        (extent->marks & MARK_ROUNDED || i % 3))
      return arena_printf(arena, "the %s's %c is 0", i < 3 ? "grid" : "block", "xyz"[i % 3]);
  }
  return NULL;
}

static const char *beyond_shared_memory(Arena *arena, const Event *event) {
  const Amount *asked = event->amounts[AMOUNT_COUNT], *allowed = event->amounts[AMOUNT_ALLOWED];
  if (!amount_is_known(asked) || allowed->samples.count != 1 || !least(asked))
    return NULL;
  int64_t limit = amount_at(allowed, 0) ? amount_at(allowed, 0)
                                        : SHARED_BYTES_UNASKED - least(event->amounts[AMOUNT_STATIC_SHARED]);
  return least(asked) > limit
             ? arena_printf(arena,
                            "it asks for %" PRId64 " bytes of dynamic shared memory and may have %" PRId64
                            " unless cudaFuncSetAttribute allows more",
                            least(asked), limit)
             : NULL;
}

/* Bounds that depend on __CUDA_ARCH__ go with a choice of launch at run time, and we see one architecture. */
static bool may_suit_another_gpu(Witness witness) {
  const Module *module = site_routine(witness, witness.event->kernel).module;
  return witness.event->doubts && module && module->facts->types.count &&
         module->facts->types.items[0]->sides != SIDE_BOTH;
}

static Fix swap_grid_and_block(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Amount *grid = event->amounts[AMOUNT_GRID_X], *block = event->amounts[AMOUNT_BLOCK_X];
  Span first = written_argument(check, witness, grid->argument),
       second = written_argument(check, witness, block->argument);
  Fix fix = {.title = "Swap the grid and the block"};
  if (grid->samples.count == 1 && grid->wrappers == block->wrappers &&
      least_product(event, AMOUNT_GRID_X) <= THREADS_IN_A_BLOCK &&
      least_product(event, AMOUNT_GRID_X) >= 32 &&
      least_product(event, AMOUNT_BLOCK_X) > THREADS_IN_A_BLOCK) {
    fix_replace(check->arena, &fix, first, span_text(check->arena, check->sources, second));
    fix_replace(check->arena, &fix, second, span_text(check->arena, check->sources, first));
  }
  return fix;
}

/* step<<<1, dim3(64, 32)>>>(); */
static void judge(Check *check, Witness witness) {
  const Event *event = witness.event;
  const char *fault = beyond_hardware(check->arena, event);
  int64_t bound =
              amount_is_known(event->amounts[AMOUNT_LIMIT]) ? amount_at(event->amounts[AMOUNT_LIMIT], 0) : 0,
          threads = least_product(event, AMOUNT_BLOCK_X);
  bool breaks_bounds = !fault && bound > 0 && threads > bound && !may_suit_another_gpu(witness);
  if (breaks_bounds)
    fault = arena_printf(
        check->arena, "the block has %" PRId64 " threads and the kernel's __launch_bounds__ allow %" PRId64,
        threads, bound);
  fault = fault ? fault : beyond_shared_memory(check->arena, event);
  if (!fault || event->doubts & DOUBT_BOUND)
    return;
  Finding *finding =
      report_story(check, witness, (Story){.span = site_span(witness, event->name), .deed = ""},
                   "%s, so the launch fails and the kernel never runs", fault);
  if (breaks_bounds)
    add_note(check, finding, site_span(witness, event->kernel), "the bounds are set here");
  add_fix(check, finding, swap_grid_and_block(check, witness));
}

static void check_launch_limit(Check *check) {
  EACH (module, check->program->modules)
    check_static_shared_memory(check, module);
  judge_events(check, EVENT_LAUNCH, judge);
}

const Rule rule_launch_limit = {
    .name = "launch-limit",
    .severity = SEVERITY_ERROR,
    .check = check_launch_limit,
    .summary = "A launch's block, grid or shared memory is beyond the hardware's limits or the kernel's "
               "`__launch_bounds__`, or its grid is 0.",
    .details = "A block holds at most 1,024 threads, and 64 along z. A grid holds at most 65,535 blocks "
               "along y and z. A kernel has at most 48 KiB of shared memory, unless `cudaFuncSetAttribute` "
               "allows it more of the dynamic kind. A launch beyond that returns an error that few programs "
               "check, and the kernel never runs.\n\nIt is silent for a shape that the program tests before "
               "the launch, and for one that is too large only for some run-time sizes.",
    .faulty = "step<<<1, dim3(64, 32)>>>();\n",
    .mended = "step<<<2, dim3(32, 32)>>>();\n",
    .fix = "Where the block is too large and the grid would do as a block, it swaps the two. It is unsafe, "
           "since the kernel may need other numbers.",
};
