#include "analysis/flow/run/sampling.h"
#include "analysis/flow/checks/patterns.h"
#include "analysis/flow/machine/memory.h"
#include "analysis/flow/machine/record.h"

enum {
  STEPS_FOR_LONE_THREADS = 60000,
  STEPS_WORTH_A_SECOND_BLOCK = 600000,
  MOST_ENDS = 3,
  FEW_STRETCHES = 8
};

static void start_afresh(Launch *launch) {
  launch->log = (EventLog){0};
  launch->global_cells = launch->patterns = (Map){0};
  launch->pattern_list.count = 0;
  launch->steps = 0;
  launch->has_strayed = launch->has_diverged = false;
  EACH (usage, launch->usages)
    *usage = (Usage){.object = usage->object,
                     .may_write = usage->may_write,
                     .may_store_pointers = usage->may_store_pointers,
                     .is_escaped = usage->is_escaped,
                     .is_named = usage->is_named,
                     .size = evaluate(&launch->machine->host.terms, launch->trial, usage->object->size)};
}

static bool run_corners(const Dispatch *dispatch, Block *block) {
  const Launch *launch = dispatch->launch;
  uint32_t count = threads_in_block(launch), width = (uint32_t)launch->block[0].number;
  uint32_t numbers[] = {0, 1, WARP_SIZE, width - 1, count - width, count - 1};
  bool is_done = true;
  for (size_t i = 0; i < COUNT_OF(numbers) && is_done; i++) {
    bool is_new = numbers[i] < count;
    for (size_t j = 0; j < i; j++)
      is_new &= numbers[j] != numbers[i];
    is_done = !is_new || run_alone(dispatch, block, RUNS_ALONE, numbers[i]);
  }
  return is_done;
}

/* The first warp, and of the rest as many as are cheap. */
static bool run_one_by_one(const Dispatch *dispatch, Block *block) {
  uint32_t count = threads_in_block(dispatch->launch), stride = 1;
  uint64_t before = dispatch->launch->steps;
  for (uint32_t number = 0; number < count; number += stride) {
    if (!run_alone(dispatch, block, RUNS_ALONE, number))
      return false;
    if (number == 1 && dispatch->launch->steps - before > STEPS_FOR_LONE_THREADS / 2)
      return count == 2 || run_alone(dispatch, block, RUNS_ALONE, count - 1);
    if (number + 1 == (block->keeps_patterns ? WARP_SIZE : 2))
      stride =
          (uint32_t)((dispatch->launch->steps - before) / (number + 1) * count / STEPS_FOR_LONE_THREADS) | 1;
  }
  return stride == 1 || run_corners(dispatch, block);
}

static bool run_whole(const Dispatch *dispatch, Block *block) {
  return dispatch->launch->cooperates ? run_block(dispatch, block) : run_one_by_one(dispatch, block);
}

static bool run_ends_of_buffers(const Dispatch *dispatch) {
  Launch *launch = dispatch->launch;
  int64_t width = launch->block[0].number, threads = width * launch->grid[0].number, ends[MOST_ENDS] = {0};
  for (uint32_t i = 0, count = 0; i < launch->usages.count && count < MOST_ENDS; i++) {
    const Usage *usage = launch->usages.items[i];
    int64_t element = describe_type(usage->object->type).size,
            end = element && is_known(usage->size) ? usage->size.number / element : 0;
    if (end <= 0 || is_shared_memory(usage->object->storage) || end == ends[0] || end == ends[1])
      continue;
    ends[count++] = end;
    for (int64_t number = end - 1; number <= end; number++)
      if (!run_alone(dispatch, new_block(launch, (uint32_t[]){(uint32_t)(number % threads / width), 0, 0}),
                     RUNS_ALONE, (uint32_t)(number % width)))
        return false;
  }
  return true;
}

/* Blocks side by side that leave no gap between them are taken to leave none further on. */
static void find_dense_footprints(Launch *launch, int64_t whole_blocks) {
  double blocks =
      (double)launch->grid[0].number * (double)launch->grid[1].number * (double)launch->grid[2].number;
  EACH (usage, launch->usages)
    for (Footprint *footprint = usage->footprints; footprint < usage->footprints + ACCESS_KINDS; footprint++)
      if (footprint->stretches.count && footprint->stretches.count <= FEW_STRETCHES) {
        Stretch first = footprint->stretches.items[0];
        footprint->is_dense = (double)(first.end - first.begin) / (double)whole_blocks * blocks >=
                              (double)(footprint->high - footprint->low);
      }
}

bool sample_grid(Dispatch *dispatch, bool is_thorough) {
  Launch *launch = dispatch->launch;
  uint32_t last[3] = {0};
  start_afresh(launch);
  for (int axis = 0; axis < 3; axis++)
    last[axis] = is_known(launch->grid[axis]) ? (uint32_t)launch->grid[axis].number - 1 : 0;
  Block *first = new_block(launch, (uint32_t[]){0, 0, 0});
  first->keeps_patterns = is_thorough && launch->is_block_known;
  bool is_done = is_thorough ? run_whole(dispatch, first) : run_corners(dispatch, first);
  bool is_cheap = is_thorough && launch->steps < STEPS_WORTH_A_SECOND_BLOCK;
  bool runs_second = is_thorough && launch->steps < STEPS_FOR_LONE_THREADS;
  dispatch->budget += is_done ? 0 : STEPS_FOR_LONE_THREADS;
  if (first->keeps_patterns)
    report_patterns(first);
  for (int axis = 0; axis < 3; axis++) {
    uint32_t neighbour[3] = {0}, edge[3] = {0};
    neighbour[axis] = 1;
    edge[axis] = last[axis];
    bool is_last = last[0] + last[1] + last[2] == last[axis];
    if (last[axis] > 1)
      is_done &= (runs_second && !axis ? run_whole : run_corners)(dispatch, new_block(launch, neighbour));
    if (last[axis] && !is_last)
      is_done &= run_corners(dispatch, new_block(launch, edge));
  }
  if (last[0] + last[1] + last[2])
    is_done &= (is_cheap ? run_whole : run_corners)(dispatch, new_block(launch, last));
  if (launch->is_shape_known && runs_second)
    find_dense_footprints(launch, last[0] ? 2 : 1);
  /* One of these may be a thread that has run already, which would then race with itself. */
  launch->global_cells = (Map){0};
  launch->is_probing = true;
  is_done &= !launch->is_shape_known || run_ends_of_buffers(dispatch);
  launch->is_probing = false;
  return is_done;
}

static Object *run_beyond(Dispatch *dispatch, int axis, uint32_t distance) {
  Launch *launch = dispatch->launch;
  uint32_t index[3] = {0};
  EventLog log = launch->log;
  index[axis] = (uint32_t)launch->grid[axis].number + distance;
  launch->beyond.object = NULL;
  launch->beyond.offset = 0;
  launch->log = (EventLog){0};
  dispatch->budget = launch->steps + STEPS_FOR_LONE_THREADS;
  launch->has_strayed |= !run_alone(dispatch, new_block(launch, index), LIES_BEYOND, 0);
  launch->log = log;
  return launch->beyond.object;
}

void probe_tail(Dispatch *dispatch, Thread *host) {
  Launch *launch = dispatch->launch;
  for (int axis = 0; axis < 3 && !launch->has_strayed; axis++) {
    Value extent = dispatch->request->grid[axis];
    const Cause *cause = extent.marks & MARK_ROUNDED && origin_kind(extent) == ORIGIN_ROUNDING
                             ? cause_of(host->machine, extent)
                             : NULL;
    if (!cause || cause->number / cause->divisor != extent.number || run_beyond(dispatch, axis, 1) ||
        launch->beyond.offset)
      continue;
    Cause rounding = *cause;
    Object *object = run_beyond(dispatch, axis, 0);
    Draft draft;
    if (!object || launch->has_strayed || !begin_event(&draft, host, EVENT_TAIL, (Hash)axis))
      continue;
    draft.event->first = describe_pointer(&draft, address_in(object, launch->beyond.offset));
    draft.event->kernel = site_in(host->machine, dispatch->kernel, (Place){0});
    add_amount(&draft, AMOUNT_GRID_X, extent);
    add_amount(&draft, AMOUNT_COUNT, known(rounding.number));
    add_amount(&draft, AMOUNT_VALUE, known(rounding.divisor));
    finish_event(&draft);
  }
}
