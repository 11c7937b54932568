#include "analysis/flow/run/shapes.h"

enum { USUAL_BLOCK = 256, MOST_BLOCKS_ACROSS = 65535, DEEPEST_BLOCK = 64 };

typedef enum { WITH_ARGUMENTS, WITH_BUFFERS, WITH_GRID, WITH_BLOCK } Reach;

static void add_value(Launch *launch, TrialValues *values, Value value, int64_t least, int64_t most) {
  value.object = NULL;
  if (value.term && !(value.marks & (MARK_FLOAT | MARK_UNSET)))
    PUSH(&launch->realm.arena, *values, (TrialValue){value, least, most, false});
}

/* A flag or a mode stays unknown, so that the kernel takes each of its ways. */
static void add_argument(Launch *launch, TrialValues *values, Value value) {
  if (!(value.marks & MARK_BOOLEAN) && !(value.marks & MARK_CHOICE && !value.object) &&
      !map_get(&launch->selectors, value.term))
    add_value(launch, values, value, value.object ? 0 : -ENDLESS, ENDLESS);
}

/* An extent that a caller hands in is 1 on an axis that the kernel ignores. */
static int64_t most_along(const Launch *launch, Value extent, bool is_read, int64_t most) {
  const Definition *definition =
      extent.term ? definition_of(&launch->machine->host.terms, extent.term) : NULL;
  return is_read || (definition && definition->kind != DEFINED_ATOM) ? most : 1;
}

static TrialValues values_within(const Dispatch *dispatch, Thread *host, Reach reach, int64_t most_threads) {
  Launch *launch = dispatch->launch;
  const LaunchRequest *request = dispatch->request;
  TrialValues values = {0};
  Value threads = known(1);
  for (int axis = 0; axis < 3; axis++) {
    Value extent = settle_fully(reasoner_of(host), host->guard, request->block[axis]);
    add_value(
        launch, &values, request->block[axis], 1,
        most_along(launch, request->block[axis], launch->reads_figure[THREAD_INDEX][axis], MOST_THREADS));
    threads = calculate(terms_of(host), OPERATION_MULTIPLY, SCALAR_I64, threads, extent);
    if (reach <= WITH_GRID)
      add_value(launch, &values, request->grid[axis], 1,
                most_along(launch, request->grid[axis], launch->reads_figure[BLOCK_INDEX][axis],
                           axis ? MOST_BLOCKS_ACROSS : INT32_MAX));
  }
  if (threads.term)
    PUSH(&launch->realm.arena, values, (TrialValue){threads, 1, most_threads, true});
  EACH (usage, launch->usages)
    if (reach <= WITH_BUFFERS && !is_foreign(usage->object))
      add_value(launch, &values, usage->object->size, 1, INT64_C(1) << 40);
  for (uint32_t i = 0; i < request->arguments.count && reach == WITH_ARGUMENTS; i++) {
    Value value = request->arguments.items[i].value;
    add_argument(launch, &values, value);
    if (value.object && value.object->storage == STORAGE_TEMPORARY)
      EACH (cell, value.object->cells)
        if (cell.kind == CELL_SCALAR)
          add_argument(launch, &values, cell.value);
  }
  return values;
}

Trials choose_trials(const Dispatch *dispatch, Thread *host) {
  const Value *block = dispatch->request->block;
  bool is_block_open = block[0].term || block[1].term || block[2].term;
  Trials trials = {0};
  /* A block that is any number at all says less than a guess that is tried twice. */
  for (int axis = 0; axis < 3; axis++) {
    const Definition *definition = block[axis].term ? definition_of(terms_of(host), block[axis].term) : NULL;
    if (block[axis].term && (!definition || definition->kind == DEFINED_ATOM) &&
        settle_fully(reasoner_of(host), host->guard, block[axis]).term &&
        !(definition && definition->is_input))
      return trials;
  }
  for (Reach reach = WITH_ARGUMENTS; reach <= WITH_BLOCK && !trials.count; reach++)
    for (int64_t most = is_block_open ? USUAL_BLOCK : MOST_THREADS; most <= MOST_THREADS && !trials.count;
         most *= 4)
      trials = make_trials(&dispatch->launch->realm.arena, reasoner_of(host), host->guard,
                           values_within(dispatch, host, reach, most), true);
  return trials;
}

bool take_shape(const Dispatch *dispatch, const Trial *trial) {
  Launch *launch = dispatch->launch;
  const Terms *terms = &launch->machine->host.terms;
  bool fits = true;
  launch->trial = trial;
  launch->is_block_known = launch->is_shape_known = true;
  for (int axis = 0; axis < 3; axis++) {
    Value grid = launch->grid[axis] = evaluate(terms, trial, dispatch->request->grid[axis]);
    Value block = launch->block[axis] = evaluate(terms, trial, dispatch->request->block[axis]);
    launch->is_shape_known &= is_known(grid);
    launch->shape_atoms |=
        atoms_in(terms, dispatch->request->grid[axis]) | atoms_in(terms, dispatch->request->block[axis]);
    fits &=
        is_known(block) && block.number >= 1 && block.number <= (axis == 2 ? DEEPEST_BLOCK : MOST_THREADS);
    fits &= !is_known(grid) || (grid.number >= 1 && grid.number <= (axis ? MOST_BLOCKS_ACROSS : INT32_MAX));
  }
  uint32_t bound = dispatch->kernel->routine->max_threads;
  return fits && threads_in_block(launch) <= (bound && bound < MOST_THREADS ? bound : MOST_THREADS);
}
