#include "analysis/flow/machine/paths.h"
#include <string.h>

enum { MOST_SIBLINGS_TRIED = 8 };

void push_frame(Thread *thread, Linked *routine) {
  const Body *body = routine->code->body;
  Frame frame = {.context = enter_context(thread->machine,
                                          thread->frames.count ? spot_of(thread) : thread->origin, routine),
                 .instructions = body->instructions.items,
                 .registers = take_registers(thread->realm, body->registers),
                 .nearest = UINT32_MAX,
                 .paths = thread->paths.count,
                 .loops = thread->loops.count,
                 .locals = thread->locals.count,
                 .guard = thread->guard,
                 .unknowns = terms_of(thread)->count,
                 .steps = thread->steps + thread->reasoning};
  memset(frame.registers, 0, body->registers * sizeof(Value));
  PUSH(&thread->realm->arena, thread->frames, frame);
}

static void leave_loops(Thread *thread, uint32_t at) {
  for (uint32_t kept = top_frame(thread)->loops; thread->loops.count > kept && at > LAST(thread->loops).end;
       thread->loops.count--)
    thread->blind -= LAST(thread->loops).stage == TURNS_BLIND;
}

static void find_nearest(Thread *thread) {
  Frame *frame = top_frame(thread);
  frame->nearest = UINT32_MAX;
  for (uint32_t i = frame->paths; i < thread->paths.count; i++)
    frame->nearest = thread->paths.items[i].at < frame->nearest ? thread->paths.items[i].at : frame->nearest;
}

void drop_waiting_paths(Thread *thread, uint32_t kept) {
  for (; thread->paths.count > kept; thread->paths.count--)
    give_back_registers(thread->realm, LAST(thread->paths).registers, LAST(thread->paths).count);
  find_nearest(thread);
}

void pop_frame(Thread *thread) {
  Frame *frame = top_frame(thread);
  leave_loops(thread, UINT32_MAX);
  if (thread->paths.count > frame->paths)
    drop_waiting_paths(thread, frame->paths);
  for (; thread->locals.count > frame->locals; thread->locals.count--) {
    Object *object = LAST(thread->locals).object;
    if (is_spare(object)) {
      object->next_spare = thread->realm->spare_objects;
      thread->realm->spare_objects = object;
    }
  }
  give_back_registers(thread->realm, frame->registers, body_of(frame)->registers);
  thread->frames.count--;
}

static void wait_at(Thread *thread, uint32_t label, const Guard *guard) {
  Frame *frame = top_frame(thread);
  WaitingPath path = {label, (uint32_t)frame->instructions[label].number, guard, NULL, thread->phase};
  path.registers =
      memcpy(take_registers(thread->realm, path.count), frame->registers, path.count * sizeof(Value));
  PUSH(&thread->realm->arena, thread->paths, path);
  frame->nearest = label < frame->nearest ? label : frame->nearest;
}

/* The last to part are the first to meet, which lets their conditions cancel. */
static WaitingPath take_nearest(Thread *thread) {
  uint32_t i = thread->paths.count - 1;
  while (thread->paths.items[i].at != top_frame(thread)->nearest)
    i--;
  WaitingPath path = thread->paths.items[i];
  memmove(thread->paths.items + i, thread->paths.items + i + 1, (--thread->paths.count - i) * sizeof path);
  find_nearest(thread);
  return path;
}

void drop_path(Thread *thread) {
  while (thread->frames.count && top_frame(thread)->nearest == UINT32_MAX)
    pop_frame(thread);
  if (!thread->frames.count) {
    thread->state = ENDED;
    return;
  }
  WaitingPath path = take_nearest(thread);
  Frame *frame = top_frame(thread);
  leave_loops(thread, path.at);
  memcpy(frame->registers, path.registers, path.count * sizeof(Value));
  give_back_registers(thread->realm, path.registers, path.count);
  frame->at = path.at;
  thread->guard = path.guard;
  thread->phase = path.phase;
}

void jump_to(Thread *thread, uint32_t label) {
  Frame *frame = top_frame(thread);
  if (label > frame->nearest) {
    wait_at(thread, label, thread->guard);
    drop_path(thread);
    return;
  }
  leave_loops(thread, label);
  frame->at = label;
}

void branch_to(Thread *thread, Value condition, uint32_t label) {
  wait_at(thread, label, guard_with(terms_of(thread), thread->guard, condition));
  thread->guard = guard_with(terms_of(thread), thread->guard, negated(condition));
  top_frame(thread)->at++;
}

static void meet(Thread *thread, WaitingPath path) {
  Terms *terms = terms_of(thread);
  Value *registers = top_frame(thread)->registers, condition = {0};
  const Guard *common = common_guard(thread->guard, path.guard);
  for (uint32_t i = 0; i < path.count; i++) {
    if (is_same_value(registers[i], path.registers[i]))
      continue;
    /* The shorter of the two guards tells the paths apart as well as the longer. */
    if (!condition.marks && path.guard != common &&
        (thread->guard == common || path.guard->depth < thread->guard->depth))
      condition = negated(guard_since(terms, path.guard, common));
    else if (!condition.marks)
      condition = thread->guard == common ? unknown_value(thread, SCALAR_BOOL, false)
                                          : guard_since(terms, thread->guard, common);
    registers[i] = choose(terms, condition, registers[i], path.registers[i]);
  }
  give_back_registers(thread->realm, path.registers, path.count);
  thread->guard = join_guards(terms, thread->guard, path.guard);
  thread->phase.block = path.phase.block > thread->phase.block ? path.phase.block : thread->phase.block;
  thread->phase.warp = path.phase.warp > thread->phase.warp ? path.phase.warp : thread->phase.warp;
}

void meet_waiting_paths(Thread *thread) {
  while (top_frame(thread)->nearest == top_frame(thread)->at)
    meet(thread, take_nearest(thread));
}

void end_path(Thread *thread) {
  for (uint32_t i = thread->paths.count; i > 0 && i + MOST_SIBLINGS_TRIED > thread->paths.count; i--) {
    WaitingPath *sibling = &thread->paths.items[i - 1];
    const Guard *common = common_guard(thread->guard, sibling->guard);
    if (join_guards(terms_of(thread), thread->guard, sibling->guard) != common)
      continue;
    if (!thread->lane && !thread->blind)
      assume_since(reasoner_of(thread), sibling->guard, common);
    sibling->guard = common;
    break;
  }
  drop_path(thread);
}
