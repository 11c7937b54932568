#include "analysis/flow/run/block.h"
#include "analysis/flow/checks/access.h"
#include "analysis/flow/machine/memory.h"
#include "analysis/flow/machine/paths.h"
#include "analysis/flow/run/calls.h"
#include "analysis/flow/run/execute.h"
#include "analysis/flow/run/names.h"
#include "analysis/flow/run/warps.h"

Block *new_block(Launch *launch, const uint32_t index[3]) {
  Block *block = NEW(&launch->realm.arena, Block);
  *block = (Block){
      .launch = launch, .index = {index[0], index[1], index[2]}, .serial = ++launch->machine->objects};
  return block;
}

uint32_t threads_in_block(const Launch *launch) {
  return (uint32_t)(launch->block[0].number * launch->block[1].number * launch->block[2].number);
}

static Value unmarked(Value value) {
  return (Value){.number = value.number, .term = value.term, .marks = value.marks & MARK_CHOICE};
}

static void set_figures(Lane *lane) {
  const Launch *launch = lane->launch;
  bool stands_for_all = lane->kind == STANDS_FOR_ALL, is_narrow = true;
  for (uint32_t axis = 0, rest = lane->number; axis < 3; axis++) {
    uint32_t extent = stands_for_all ? 1 : (uint32_t)launch->block[axis].number;
    lane->index[axis] = rest % extent;
    rest /= extent;
    Value *own = &lane->figures[THREAD_INDEX][axis], *block = &lane->figures[BLOCK_INDEX][axis];
    *own = stands_for_all ? unknown_figure(THREAD_INDEX, axis) : known(lane->index[axis]);
    *block = stands_for_all ? unknown_figure(BLOCK_INDEX, axis) : known(lane->block->index[axis]);
    own->marks = is_number(launch->block[axis], 1) && (axis || !stands_for_all)
                     ? 0
                     : MARK_THREAD | (is_narrow ? MARK_LANE : 0);
    block->marks = MARK_BLOCK;
    is_narrow &= is_known(launch->block[axis]) && launch->block[axis].number < WARP_SIZE;
    lane->figures[BLOCK_EXTENT][axis] = unmarked(launch->block[axis]);
    lane->figures[GRID_EXTENT][axis] = unmarked(launch->grid[axis]);
  }
}

static Value as_argument(Lane *lane, Value value) {
  value = in_trial(lane->launch, value);
  value.marks &= ~(Marks)(MARK_ROUNDED | MARK_WRAPPED | MARK_FORGOTTEN |
                          (value.object || lane->kind != STANDS_FOR_ALL ? 0 : MARK_UNSET));
  return value;
}

/* Each thread has its own copy of a struct. */
static Value copy_of_struct(Lane *lane, Value address, const CodeType *type) {
  Thread *thread = &lane->thread;
  Object *copy = new_object_of(thread, STORAGE_PRIVATE, known(type->size), CELL_UNKNOWN);
  copy->plain_size = type->size > 0 ? type->size : 0;
  copy->alignment = type->alignment;
  copy->type = type;
  if (address.object && type->size > 0)
    copy_bytes(thread, address_in(copy, 0), address, copy->size);
  else
    copy->size = opaque(1, 0);
  EACH_REF (cell, copy->cells)
    cell->value = cell->kind == CELL_SCALAR ? as_argument(lane, settled(thread, cell->value)) : cell->value;
  return address_in(copy, 0);
}

static void start_lane(Lane *lane, const Dispatch *dispatch, Block *block, LaneKind kind, uint32_t number) {
  Launch *launch = dispatch->launch;
  const Body *body = dispatch->kernel->code->body;
  *lane = (Lane){.thread = {.machine = launch->machine,
                            .realm = &launch->realm,
                            .lane = lane,
                            .origin = launch->spot,
                            .guard = launch->guard,
                            .base_guard = launch->guard},
                 .launch = launch,
                 .block = block,
                 .kind = kind,
                 .number = number};
  set_figures(lane);
  push_frame(&lane->thread, dispatch->kernel);
  launch->context = top_frame(&lane->thread)->context;
  for (uint32_t i = 0; i < body->parameters.count; i++) {
    const CodeParameter *parameter = &body->parameters.items[i];
    Value value = i < dispatch->request->arguments.count ? dispatch->request->arguments.items[i].value
                                                         : opaque(mix(i, dispatch->kernel->hash), 0);
    if (kind == STANDS_FOR_ALL)
      name_value(&lane->thread, value, parameter->place);
    top_frame(&lane->thread)->registers[i + 1] =
        parameter->scalar ? as_argument(lane, value)
                          : copy_of_struct(lane, value, &body->types.items[parameter->type]);
  }
}

static bool advance(const Dispatch *dispatch, Lane *lane) {
  Thread *thread = &lane->thread;
  Launch *launch = dispatch->launch;
  uint64_t before = thread->steps + thread->reasoning;
  if (thread->state != RUNNING)
    return true;
  thread->limit = before + (launch->steps < dispatch->budget ? dispatch->budget - launch->steps : 0);
  run_thread(thread);
  launch->steps += steps_spent(thread) - before;
  return thread->state != OUT_OF_STEPS;
}

bool run_alone(const Dispatch *dispatch, Block *block, LaneKind kind, uint32_t number) {
  Lane lane;
  start_lane(&lane, dispatch, block, kind, number);
  return advance(dispatch, &lane) && !lane.thread.is_lost;
}

static void report_divergence(Lane *waiter, const Lane *skipper, Spot onward) {
  Draft draft;
  waiter->block->is_unsure = waiter->launch->has_diverged = true;
  if (!begin_event(&draft, &waiter->thread, EVENT_DIVERGENCE, 0))
    return;
  draft.event->rival = actor_of(&skipper->thread, false);
  draft.event->other = trace_of(waiter->thread.machine, onward);
  finish_event(&draft);
}

static void suspect(Lane *waiter, const Lane *skipper, const Guard *guard) {
  Block *block = waiter->block;
  if (!block->suspect.spot.context)
    block->suspect = (Suspect){spot_of(&waiter->thread), guard, skipper->thread.loops.count, waiter->number,
                               skipper->number};
}

/* The test on the way here that rests on an element of each thread's own, or NULL. */
static const Guard *test_of_own_data(const Lane *lane, const Lane *other) {
  for (const Guard *test = lane->thread.guard, *twin = other->thread.guard;
       test && twin && test != lane->thread.base_guard && test->depth == twin->depth;
       test = test->outer, twin = twin->outer) {
    Marks marks = test->test.marks;
    if (marks & MARK_THREAD && marks & MARK_LOADED && !(marks & (MARK_REWRITTEN | MARK_FORGOTTEN)) &&
        test->test.term != twin->test.term)
      return test;
  }
  return NULL;
}

/* Threads run one by one, so a word that the block rewrites may look different to each, by the data. */
static bool has_own_view(const Lane *lane, const Lane *other) {
  for (const Guard *test = lane->thread.guard; test && test != lane->thread.base_guard; test = test->outer)
    if (test->test.marks & MARK_REWRITTEN &&
        decide(reasoner_of(&other->thread), other->thread.guard, test->test) != IS_TRUE)
      return true;
  return false;
}

static void compare_with_leader(Lane *leader, Lane *lane) {
  Thread *thread = &lane->thread;
  Block *block = lane->block;
  Spot barrier = spot_of(&leader->thread);
  bool is_sure = is_on_sure_path(leader) && !has_own_view(leader, lane) &&
                 (thread->state == ENDED ? !thread->unsolved : is_on_sure_path(lane));
  if (thread->state == ENDED) {
    if (is_sure && lane->last_shared.context && compare_spots(lane->last_shared, barrier) > 0)
      report_divergence(leader, lane, lane->last_shared);
  } else if (!is_same_spot(spot_of(thread), barrier)) {
    if (is_sure && lane->wait.kind != SYNC_PERHAPS && thread->sync_summaries == leader->thread.sync_summaries)
      report_divergence(leader, lane, spot_of(thread));
    block->is_unsure = true;
  } else if (!thread->blind != !leader->thread.blind) {
    block->is_unsure = true;
  } else if (is_sure && lane->skipped_barriers != leader->skipped_barriers) {
    bool skips = lane->skipped_barriers < leader->skipped_barriers;
    suspect(skips ? leader : lane, skips ? lane : leader, NULL);
  } else if (!is_sure && !thread->blind && test_of_own_data(lane, leader)) {
    suspect(leader, lane, test_of_own_data(lane, leader));
  }
}

static Value result_of_barrier(const Lane *lanes, uint32_t count, const Lane *leader) {
  const Frame *frame = top_frame(&leader->thread);
  Value unknown = frame->registers[frame->instructions[frame->at].result];
  int64_t ayes = 0, voters = 0;
  if (leader->wait.kind < SYNC_COUNT || leader->wait.kind > SYNC_ANY)
    return unknown;
  for (const Lane *lane = lanes; lane < lanes + count; lane++) {
    if (lane->thread.state == AT_BARRIER && (!is_known(lane->wait.value) || !is_on_sure_path(lane)))
      return unknown;
    voters += lane->thread.state == AT_BARRIER;
    ayes += lane->thread.state == AT_BARRIER && lane->wait.value.number;
  }
  return known(leader->wait.kind == SYNC_COUNT ? ayes
               : leader->wait.kind == SYNC_ALL ? ayes == voters
                                               : ayes > 0);
}

/* A barrier that may be none goes first, then one in a deeper loop, then the first in the text. */
static bool goes_before(const Lane *a, const Lane *b) {
  if ((a->wait.kind == SYNC_PERHAPS) != (b->wait.kind == SYNC_PERHAPS))
    return a->wait.kind == SYNC_PERHAPS;
  Spot here = spot_of(&a->thread), there = spot_of(&b->thread), last = a->block->last_barrier;
  /* Past the last barrier, one above it is in the loop's next turn. */
  bool is_next = last.context && compare_spots(here, last) <= 0,
       is_other_next = last.context && compare_spots(there, last) <= 0;
  return is_next != is_other_next && a->thread.loops.count == b->thread.loops.count
             ? is_other_next
             : compare_spots(here, there) < 0;
}

static bool release_barrier(Lane *lanes, uint32_t count) {
  Block *block = lanes->block;
  Lane *leader = NULL;
  for (Lane *lane = lanes; lane < lanes + count; lane++)
    if (lane->thread.state == AT_BARRIER &&
        (!leader ||
         (!is_same_spot(spot_of(&lane->thread), spot_of(&leader->thread)) && goes_before(lane, leader))))
      leader = lane;
  if (!leader)
    return false;
  Spot barrier = spot_of(&leader->thread);
  bool is_soft = leader->wait.kind == SYNC_PERHAPS;
  for (Lane *lane = lanes; lane < lanes + count && !block->is_unsure; lane++) {
    if (lane->thread.state == AT_BARRIER && !is_soft)
      go_on_after_barrier(lane, spot_of(&lane->thread));
    if (is_soft)
      block->is_unsure |= lane->thread.state == AT_BARRIER && !is_same_spot(spot_of(&lane->thread), barrier);
    else if (lane != leader)
      compare_with_leader(leader, lane);
  }
  Value result = result_of_barrier(lanes, count, leader);
  block->last_barrier = barrier;
  for (const Lane *lane = lanes; lane < lanes + count; lane++)
    block->phases = lane->thread.phase.block > block->phases ? lane->thread.phase.block : block->phases;
  block->phases++;
  for (Lane *lane = lanes; lane < lanes + count; lane++) {
    lane->last_shared.context = NULL;
    if (lane->thread.state != AT_BARRIER || !is_same_spot(spot_of(&lane->thread), barrier))
      continue;
    const Frame *frame = top_frame(&lane->thread);
    lane->thread.phase = (Phase){block->phases, 0};
    if (lane->wait.storage.object && !lane->number)
      load_scalar(&lane->thread, lane->wait.storage, SCALAR_I8);
    finish_call(&lane->thread, is_soft ? frame->registers[frame->instructions[frame->at].result] : result);
  }
  return true;
}

static bool run_warp(const Dispatch *dispatch, Lane *lanes, uint32_t count) {
  do {
    for (uint32_t i = 0; i < count; i++)
      if (!advance(dispatch, &lanes[i]))
        return false;
  } while (release_warp(lanes, count));
  return true;
}

bool run_block(const Dispatch *dispatch, Block *block) {
  uint32_t count = threads_in_block(dispatch->launch);
  Lane *lanes = NEW_ARRAY(&dispatch->launch->realm.arena, Lane, count);
  for (uint32_t i = 0; i < count; i++)
    start_lane(&lanes[i], dispatch, block, RUNS_IN_BLOCK, i);
  do {
    for (uint32_t first = 0; first < count; first += WARP_SIZE)
      if (!run_warp(dispatch, lanes + first, count - first < WARP_SIZE ? count - first : WARP_SIZE))
        return false;
  } while (release_barrier(lanes, count));
  return true;
}
