#include "analysis/flow/machine/loops.h"
#include "analysis/flow/machine/memory.h"
#include "analysis/flow/machine/paths.h"
#include "analysis/flow/machine/record.h"
#include <string.h>

enum {
  FEW_TURNS = 4,
  FEW_TURNS_WITH_BARRIERS = 8,
  FEW_TURNS_WITH_CUDA = 16,
  MOST_UNEVEN_TURNS = 34, /* enough to halve or double through 32 bits */
  CHEAP_KERNEL_STEPS = 200,
  CHEAP_HOST_STEPS = 3000,
  STEPS_WORTH_A_BUFFER = 200000, /* to forget a loop that allocates is to lose its buffers */
  MOST_BLIND_TURNS = 4,
};

typedef LIST(Operand) Registers;

typedef struct Summary {
  Registers changed;
  Value *before, *general; /* the registers as they stood, and as the blind turn starts with them */
  uint32_t count;
  uint32_t paths, events, widenings, syncs, turns, barriers_in_a_turn;
  Phase phase;
  bool may_be_solved;
} Summary;

static Registers registers_set_in(Thread *thread, const Loop *loop) {
  const Frame *frame = top_frame(thread);
  Runnable *code = frame->context->routine->code;
  Arena *arena = thread->machine->image->arena;
  Registers *changed = map_get(&code->loops, loop->start + 1);
  if (changed)
    return *changed;
  map_put(arena, &code->loops, loop->start + 1, changed = NEW(arena, Registers));
  bool *is_set = checked_calloc(code->body->registers);
  for (const Instruction *instruction = frame->instructions + loop->start;
       instruction < frame->instructions + loop->end; instruction++)
    if (opcode_uses(instruction->opcode) & SETS_RESULT &&
        instruction->result < frame->instructions[loop->start].number && !is_set[instruction->result]) {
      is_set[instruction->result] = true;
      PUSH(arena, *changed, instruction->result);
    }
  free(is_set);
  return *changed;
}

/* Threads that came here alike get the same unknown, so what they do with it is known to be alike. */
static Value generalise(Thread *thread, Value before, Operand place) {
  if (before.marks & MARK_CHOICE && !before.object) {
    Value condition, a, b;
    if (choice_arms(terms_of(thread), before, &condition, &a, &b) && (a.object || b.object))
      return before;
  }
  Term term = mix(mix(mix(spot_key(spot_of(thread)), place), identity_of(before)),
                  thread->lane ? thread->summaries : ++terms_of(thread)->count);
  Value general = atom(terms_of(thread), term, false);
  general.object = before.object;
  general.marks =
      MARK_FORGOTTEN |
      (before.marks & ((MARKS_INHERITED & ~(Marks)(MARK_WRAPPED | MARK_ROUNDED | MARK_SKEWED)) | MARK_FLOAT));
  general.origin = before.marks & MARKS_OF_GARBAGE ? before.origin : 0;
  return general;
}

static void start_blind_turn(Thread *thread, Loop *loop) {
  Summary *summary = loop->summary;
  Frame *frame = top_frame(thread);
  memcpy(frame->registers, summary->general, summary->count * sizeof(Value));
  summary->widenings = thread->widenings;
  summary->turns++;
  loop->test = 0;
  thread->guard = loop->guard;
  frame->at = loop->start + 1;
}

static void summarise(Thread *thread, Loop *loop, bool may_be_solved) {
  const Frame *frame = top_frame(thread);
  uint32_t count = (uint32_t)frame->instructions[loop->start].number;
  Summary *summary = loop->summary = NEW(&thread->realm->arena, Summary);
  *summary = (Summary){
      .changed = registers_set_in(thread, loop),
      .before = memcpy(take_registers(thread->realm, count), frame->registers, count * sizeof(Value)),
      .general = memcpy(take_registers(thread->realm, count), frame->registers, count * sizeof(Value)),
      .count = count,
      .paths = thread->paths.count,
      .events = log_of(thread)->list.count,
      .syncs = thread->syncs,
      .barriers_in_a_turn = thread->barriers - loop->barriers,
      .phase = thread->phase,
      .may_be_solved = may_be_solved};
  thread->summaries++;
  thread->sync_summaries += thread->syncs != loop->syncs;
  EACH (place, summary->changed)
    summary->general[place] = generalise(thread, summary->before[place], place);
  loop->stage = TURNS_BLIND;
  loop->guard = thread->guard;
  thread->blind++;
  start_blind_turn(thread, loop);
}

void enter_loop(Thread *thread) {
  Frame *frame = top_frame(thread);
  PUSH(&thread->realm->arena, thread->loops,
       (Loop){.start = frame->at,
              .end = frame->instructions[frame->at].index,
              .guard = thread->guard,
              .steps = thread->steps,
              .growth = thread->growth,
              .cuda_calls = thread->cuda_calls,
              .syncs = thread->syncs,
              .barriers = thread->barriers});
  if (thread->blind)
    summarise(thread, &LAST(thread->loops), false);
  else
    frame->at++;
}

void note_loop_test(Thread *thread, Operation comparison, Value a, Value b) {
  if (thread->loops.count == top_frame(thread)->loops || a.object != b.object ||
      (a.marks | b.marks) & MARK_FLOAT)
    return;
  Loop *loop = &LAST(thread->loops);
  Value gap = {.number = (int64_t)((uint64_t)a.number - (uint64_t)b.number), .term = a.term - b.term};
  if (loop->stage == TURNS_BLIND) {
    loop->test_gap = gap;
    loop->test = (uint8_t)opposite(comparison);
  } else if (!gap.term && gap.number > -ENDLESS && gap.number < ENDLESS) {
    loop->gaps[2] = loop->gaps[1];
    loop->gaps[1] = loop->gaps[0];
    loop->gaps[0] = gap.number;
    loop->gap_count++;
  }
}

/* In all, if its test has been closing in evenly; else UNKNOWN. */
static int64_t expected_turns(const Thread *thread, const Loop *loop) {
  int64_t step = loop->gaps[1] - loop->gaps[0];
  bool is_even = top_frame(thread)->instructions[loop->start].flags & STEPS_EVENLY
                     ? loop->gap_count >= 2
                     : loop->gap_count >= 3 && loop->gaps[2] - loop->gaps[1] == step;
  if (!is_even || !step || (loop->gaps[0] && (loop->gaps[0] < 0) != (step < 0)))
    return UNKNOWN;
  int64_t left = (loop->gaps[0] + step - (step < 0 ? -1 : 1)) / step - 1;
  return loop->turn + (left < 0 ? 0 : left < INT32_MAX ? left : INT32_MAX);
}

static bool is_worth_another_turn(const Thread *thread, const Loop *loop) {
  bool grows = thread->growth != loop->growth;
  if (loop->turn < 2)
    return true;
  if (!extends(loop->guard, thread->guard))
    return grows && !thread->lane && loop->turn < FEW_TURNS;
  int64_t expected = expected_turns(thread, loop);
  uint64_t turns = expected == UNKNOWN || expected < loop->turn ? loop->turn + 1 : (uint64_t)expected;
  uint64_t cost = (thread->steps - loop->steps) / loop->turn * turns;
  /* A thread that has just missed a barrier goes on to the next, where that shows. */
  if (thread->lane && thread->barriers - loop->barriers < loop->barriers_in_last_turn &&
      loop->turn < FEW_TURNS_WITH_BARRIERS)
    return true;
  /* Threads that meet at barriers must all decide alike, so only the count may matter there. */
  if (thread->lane && thread->syncs != loop->syncs)
    return turns <= (expected == UNKNOWN ? MOST_UNEVEN_TURNS : FEW_TURNS_WITH_BARRIERS);
  if (thread->lane)
    return turns <= FEW_TURNS || cost <= CHEAP_KERNEL_STEPS ||
           (expected == UNKNOWN && turns <= MOST_UNEVEN_TURNS && cost <= UINT64_C(4) * CHEAP_KERNEL_STEPS);
  if (thread->cuda_calls != loop->cuda_calls)
    return cost <= STEPS_WORTH_A_BUFFER && turns <= (uint64_t)(grows ? 8 : 1) * FEW_TURNS_WITH_CUDA;
  return cost <= (grows ? STEPS_WORTH_A_BUFFER : CHEAP_HOST_STEPS);
}

/* For an odd number, by Newton's method. */
static uint64_t inverse_of(uint64_t odd) {
  uint64_t inverse = odd;
  for (int i = 0; i < 5; i++)
    inverse *= 2 - odd * inverse;
  return inverse;
}

static bool is_small(int64_t number) {
  return number > -(INT64_C(1) << 40) && number < INT64_C(1) << 40;
}

/* How many turns pass `gap test 0`, as the gap moves by `step`; UNKNOWN if it never fails. */
static int64_t turns_until_exit(Operation test, int64_t gap, int64_t step) {
  if (test == OPERATION_UNEQUAL)
    return step && gap % step == 0 && -gap / step >= 0 ? -gap / step : UNKNOWN;
  bool counts_up = test == OPERATION_LESS || test == OPERATION_AT_MOST;
  int64_t distance = (counts_up ? -gap : gap) + (test == OPERATION_AT_MOST || test == OPERATION_AT_LEAST),
          stride = counts_up ? step : -step;
  return stride <= 0 || test == OPERATION_EQUAL ? UNKNOWN
         : distance <= 0                        ? 0
                                                : (distance + stride - 1) / stride;
}

static bool steps_by(const Summary *summary, const Value *after, Operand place, int64_t *step) {
  *step = after[place].number;
  return after[place].term == summary->general[place].term &&
         after[place].object == summary->general[place].object &&
         !(summary->general[place].marks & (MARK_FLOAT | MARK_CHOICE)) && is_small(*step);
}

static int64_t turns_left(const Thread *thread, const Loop *loop) {
  const Summary *summary = loop->summary;
  bool has_one_exit =
      thread->paths.count == summary->paths + 1 && thread->guard && thread->guard->outer == loop->guard;
  if (!summary->may_be_solved || !loop->test || !has_one_exit || !is_small(loop->test_gap.number))
    return UNKNOWN;
  EACH (place, summary->changed) {
    int64_t factor = (int64_t)(loop->test_gap.term * inverse_of(summary->general[place].term | 1)), step;
    if (factor && factor > -(1 << 20) && factor < 1 << 20 && !summary->before[place].term &&
        is_small(summary->before[place].number) &&
        steps_by(summary, top_frame(thread)->registers, place, &step))
      return turns_until_exit((Operation)loop->test,
                              factor * summary->before[place].number + loop->test_gap.number, factor * step);
  }
  return UNKNOWN;
}

static void start_last_turn(Thread *thread, Loop *loop, int64_t turns) {
  Summary *summary = loop->summary;
  Frame *frame = top_frame(thread);
  uint64_t skipped = turns > 0 ? (uint64_t)turns - 1 : 0;
  EACH (place, summary->changed) {
    int64_t step;
    if (steps_by(summary, frame->registers, place, &step) || !skipped)
      summary->general[place] = plus(summary->before[place], (int64_t)((uint64_t)step * skipped));
  }
  drop_waiting_paths(thread, summary->paths);
  memcpy(frame->registers, summary->general, summary->count * sizeof(Value));
  thread->guard = loop->guard;
  thread->blind--;
  thread->phase = summary->phase;
  if (thread->lane && thread->syncs != summary->syncs && skipped) {
    thread->phase = (Phase){thread->phase.block + (summary->barriers_in_a_turn > 0), thread->phase.warp + 1};
    thread->lane->skipped_barriers += skipped * summary->barriers_in_a_turn;
  }
  loop->stage = TURN_LAST;
  loop->turn = 0;
  frame->at = loop->start + 1;
}

/* The blind turn's exits stand for those of all later turns, so between them they must cover every way. */
static void leave_by_exits(Thread *thread, const Loop *loop) {
  const Summary *summary = loop->summary;
  WaitingPath *nearest = NULL;
  for (uint32_t i = summary->paths; i < thread->paths.count; i++)
    nearest = !nearest || thread->paths.items[i].at <= nearest->at ? &thread->paths.items[i] : nearest;
  thread->unsolved += thread->syncs != summary->syncs;
  if (nearest) {
    nearest->guard = join_guards(terms_of(thread), nearest->guard, thread->guard);
    /* An exit that this turn's end could also lead to has what that end has. */
    EACH (place, summary->changed)
      if (place < nearest->count)
        nearest->registers[place].marks |=
            top_frame(thread)->registers[place].marks & (MARKS_VARYING | MARK_LOADED | MARK_REWRITTEN);
  }
  drop_path(thread);
}

static void finish_blind_turn(Thread *thread, Loop *loop) {
  Summary *summary = loop->summary;
  const Value *after = top_frame(thread)->registers;
  EACH (place, summary->changed) {
    Value *general = &summary->general[place];
    if (general->object != after[place].object || (general->marks | after[place].marks) & MARK_CHOICE) {
      Value wide = widen(thread, *general, after[place]);
      *general = wide.object || wide.marks & MARK_CHOICE || general->object || general->marks & MARK_CHOICE
                     ? wide
                     : *general;
    }
    general->marks |= after[place].marks & (MARKS_VARYING | MARK_LOADED | MARK_REWRITTEN);
  }
  if (thread->widenings != summary->widenings) {
    /* The turn read something that a later one changes. */
    cut_log(thread, summary->events);
    if (summary->turns < MOST_BLIND_TURNS) {
      drop_waiting_paths(thread, summary->paths);
      start_blind_turn(thread, loop);
      return;
    }
  }
  int64_t turns = turns_left(thread, loop);
  if (turns == UNKNOWN)
    leave_by_exits(thread, loop);
  else
    start_last_turn(thread, loop, turns);
  give_back_registers(thread->realm, summary->before, summary->count);
  give_back_registers(thread->realm, summary->general, summary->count);
}

void repeat_loop(Thread *thread) {
  Frame *frame = top_frame(thread);
  Loop *loop = thread->loops.count > frame->loops ? &LAST(thread->loops) : NULL;
  if (!loop || loop->end != frame->at || frame->nearest < frame->at) { /* a jump led into its middle */
    thread->is_lost = true;
    drop_path(thread);
    return;
  }
  loop->turn++;
  if (loop->stage == TURNS_BLIND) {
    finish_blind_turn(thread, loop);
  } else if (loop->stage == TURN_LAST ? loop->turn < 2 : is_worth_another_turn(thread, loop)) {
    loop->barriers_in_last_turn = thread->barriers - loop->barriers;
    loop->barriers = thread->barriers;
    frame->at = loop->start + 1;
  } else {
    summarise(thread, loop, loop->stage == TURNS_REAL);
  }
}
