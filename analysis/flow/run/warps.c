#include "analysis/flow/run/warps.h"
#include "analysis/flow/checks/garbage.h"
#include "analysis/flow/machine/record.h"
#include "analysis/flow/run/calls.h"

typedef struct {
  Lane *lanes;
  uint32_t count;
  uint32_t present, waiting; /* a bit for each lane that has not ended, and each that waits for its warp */
  bool is_sure;
} Warp;

#define EACH_LANE(i, bits)                                                                                   \
  for (uint32_t i##_left = (bits), i; i##_left && (i = (uint32_t)__builtin_ctz(i##_left), true);             \
       i##_left &= i##_left - 1)

bool is_on_sure_path(const Lane *lane) {
  const Thread *thread = &lane->thread;
  for (const Guard *test = thread->guard; test && test != thread->base_guard; test = test->outer)
    if (test->test.marks & (MARK_THREAD | MARK_LANE))
      return false;
  return !thread->blind && !thread->unsolved && !thread->is_lost;
}

static uint32_t lanes_with(const Warp *warp, const Lane *leader) {
  uint32_t group = 0;
  EACH_LANE(i, warp->waiting) {
    const Lane *lane = &warp->lanes[i];
    bool is_alike = lane->wait.kind == leader->wait.kind && is_known(lane->wait.mask) &&
                    is_same_value(lane->wait.mask, leader->wait.mask);
    group |= (uint32_t)(is_same_spot(spot_of(&lane->thread), spot_of(&leader->thread)) ||
                        (is_alike && leader->wait.kind == WARP_SYNC))
             << i;
  }
  return group;
}

static uint32_t missing_from(const Warp *warp, uint32_t group) {
  uint32_t missing = 0;
  EACH_LANE(i, group)
  missing |= is_known(warp->lanes[i].wait.mask)
                 ? (uint32_t)warp->lanes[i].wait.mask.number & warp->present & ~group
                 : 0;
  return missing;
}

static void report_mask(Lane *lane, const Lane *absent) {
  Draft draft;
  if (!begin_event(&draft, &lane->thread, EVENT_MASK, 0))
    return;
  add_amount(&draft, AMOUNT_VALUE, known((uint32_t)lane->wait.mask.number));
  add_amount(&draft, AMOUNT_INDEX, known((absent ? absent : lane)->number % WARP_SIZE));
  if (absent) {
    draft.event->rival = actor_of(&absent->thread, false);
    draft.event->other = trace_of(lane->thread.machine, spot_of(&absent->thread));
  }
  finish_event(&draft);
}

static void check_masks(const Warp *warp, uint32_t group) {
  EACH_LANE(i, warp->is_sure ? group : 0) {
    Lane *lane = &warp->lanes[i];
    if (!is_known(lane->wait.mask))
      continue;
    if (!(lane->wait.mask.number >> i & 1))
      report_mask(lane, NULL);
    /* Lanes that wait in another branch, at the same intrinsic with the same mask, do take part. */
    EACH_LANE(j, (uint32_t)lane->wait.mask.number & warp->present & ~group) {
      const Lane *absent = &warp->lanes[j];
      if (absent->thread.state != AT_WARP_OPERATION || absent->wait.kind != lane->wait.kind ||
          (is_known(absent->wait.mask) && !is_same_value(absent->wait.mask, lane->wait.mask)))
        report_mask(lane, absent);
    }
  }
}

static int64_t source_lane(const Wait *wait, int64_t own) {
  int64_t width = wait->width.number, given = (int32_t)wait->lane.number;
  if (!is_known(wait->lane) || !is_known(wait->width) || width <= 0 || width > WARP_SIZE ||
      width & (width - 1))
    return UNKNOWN;
  int64_t first = own & ~(width - 1), distance = given & (WARP_SIZE - 1);
  int64_t source = wait->kind == WARP_SHUFFLE ? first + (given & (width - 1))
                   : wait->kind == WARP_UP    ? own - distance
                   : wait->kind == WARP_DOWN  ? own + distance
                                              : own ^ distance;
  return source >= first + width || (source < first && wait->kind != WARP_XOR) ? own : source;
}

static Value shuffle(const Warp *warp, uint32_t group, uint32_t own, Value unknown) {
  Lane *lane = &warp->lanes[own];
  int64_t source = source_lane(&lane->wait, own);
  if (source == UNKNOWN)
    return unknown;
  bool is_named = !is_known(lane->wait.mask) || lane->wait.mask.number >> source & 1;
  if (group >> source & 1 && is_named) {
    Value value = warp->lanes[source].wait.value;
    value.marks |= MARK_THREAD;
    return value.object && value.object->storage == STORAGE_PRIVATE ? unknown : value;
  }
  return warp->is_sure && is_known(lane->wait.mask) && !(is_named && warp->waiting >> source & 1)
             ? absent_value(&lane->thread, (uint32_t)source)
             : unknown;
}

static Value vote(const Warp *warp, uint32_t group, const Lane *lane) {
  uint32_t ayes = 0;
  Value all = opaque(spot_key(spot_of(&lane->thread)), MARK_THREAD | MARK_BLOCK);
  bool is_open = !warp->is_sure || lane->wait.kind >= WARP_REDUCE;
  group &= is_known(lane->wait.mask) ? (uint32_t)lane->wait.mask.number : UINT32_MAX;
  EACH_LANE(i, group) {
    Value value = warp->lanes[i].wait.value;
    ayes |= (uint32_t)(value.number != 0) << i;
    is_open |= !is_known(value) && lane->wait.kind != WARP_ACTIVE;
    all.term = mix(all.term, identity_of(value));
  }
  if (is_open || lane->wait.kind == WARP_ACTIVE)
    return all;
  return (Value){.number = lane->wait.kind == WARP_BALLOT ? ayes
                           : lane->wait.kind == WARP_ALL  ? ayes == group
                                                          : ayes != 0,
                 .marks = MARK_THREAD};
}

static void release_group(const Warp *warp, uint32_t group) {
  Value results[WARP_SIZE];
  uint32_t phase = 0;
  check_masks(warp, group);
  EACH_LANE(i, group) {
    const Lane *lane = &warp->lanes[i];
    const Frame *frame = top_frame(&lane->thread);
    Value unknown = frame->registers[frame->instructions[frame->at].result];
    int kind = lane->wait.kind;
    results[i] = kind == WARP_SYNC || kind == WARP_MATCH ? unknown
                 : kind <= WARP_XOR                      ? shuffle(warp, group, i, unknown)
                                                         : vote(warp, group, lane);
    phase = lane->thread.phase.warp > phase ? lane->thread.phase.warp : phase;
  }
  EACH_LANE(i, group) {
    warp->lanes[i].thread.phase.warp = phase + (warp->lanes[i].wait.kind != WARP_ACTIVE);
    finish_call(&warp->lanes[i].thread, results[i]);
  }
}

bool release_warp(Lane *lanes, uint32_t count) {
  Warp warp = {lanes, count, 0, 0, !lanes->block->is_unsure && lanes->launch->is_block_known};
  for (uint32_t i = 0; i < count; i++) {
    warp.present |= (uint32_t)(lanes[i].thread.state != ENDED) << i;
    warp.waiting |= (uint32_t)(lanes[i].thread.state == AT_WARP_OPERATION) << i;
  }
  if (!warp.waiting)
    return false;
  for (uint32_t i = 0; i < count; i++)
    warp.is_sure &= lanes[i].thread.state == ENDED ? !lanes[i].thread.unsolved : is_on_sure_path(&lanes[i]);
  /* A group that is complete goes first, and of those the first in the text. */
  uint32_t best = 0;
  for (uint32_t left = warp.waiting; left;) {
    const Lane *leader = &lanes[__builtin_ctz(left)];
    uint32_t group = lanes_with(&warp, leader);
    bool is_complete = !missing_from(&warp, group), was_complete = best && !missing_from(&warp, best);
    if (!best || (is_complete == was_complete ? compare_spots(spot_of(&leader->thread),
                                                              spot_of(&lanes[__builtin_ctz(best)].thread)) < 0
                                              : is_complete))
      best = group;
    left &= ~group;
  }
  release_group(&warp, best);
  return true;
}
