#include "analysis/flow/checks/garbage.h"
#include "analysis/flow/machine/record.h"

static bool is_in_doubt(const Thread *thread) {
  return thread->guard && doubts_of(thread, thread->lane ? thread->lane->launch->trial : NULL, 2) &
                              (DOUBT_VARYING | DOUBT_BOUND);
}

static Value tainted(Thread *thread, Value value, Marks mark, Value address, Hash key, int64_t number) {
  if (thread->blind || thread->is_lost)
    return value;
  value.marks |= mark;
  value.origin = add_cause(
      thread, ORIGIN_GARBAGE, key,
      (Cause){
          .spot = spot_of(thread), .address = address, .actor = actor_of(thread, false), .number = number});
  return value;
}

Value unwritten_value(Thread *thread, Value address, Value unknown, bool is_update) {
  /* A condition may be what keeps a read to the written part, but nothing makes an update right. */
  if (!is_update && is_in_doubt(thread))
    return unknown;
  /* Each warp has a cause of its own, so that the message can name a thread whose value is used. */
  return tainted(thread, unknown, MARK_UNWRITTEN, address,
                 mix(address.object->serial, thread->lane ? thread->lane->number / WARP_SIZE : 0), 0);
}

Value absent_value(Thread *thread, uint32_t source_lane) {
  Value unknown = unknown_value(thread, SCALAR_I32, false);
  return is_in_doubt(thread) ? unknown : tainted(thread, unknown, MARK_ABSENT, known(0), 0, source_lane);
}

static const Cause *garbage_cause(const Thread *thread, Value value) {
  return origin_kind(value) == ORIGIN_GARBAGE ? cause_of(thread->machine, value) : NULL;
}

bool may_be_dropped(Thread *thread, Value value) {
  const Cause *cause = garbage_cause(thread, value);
  return cause && thread->lane &&
         (!cause->address.object || is_shared_memory(cause->address.object->storage));
}

void use_garbage(Thread *thread, Value value, const Object *destination) {
  const Cause *found = garbage_cause(thread, value);
  Draft draft;
  if (!found || thread->blind)
    return;
  Cause cause = *found;
  Object *object = cause.address.object;
  if (!begin_event(&draft, thread, EVENT_GARBAGE, mix(spot_key(cause.spot), object ? object->serial : 0)))
    return;
  Event *event = draft.event;
  event->other = trace_of(thread->machine, cause.spot);
  event->rival = cause.actor;
  event->is_update = object && object == destination;
  if (instruction_at(cause.spot)->opcode == OP_CALL)
    event->callee =
        cause.spot.context->routine->code->body->callees.items[instruction_at(cause.spot)->index].name;
  if (object)
    event->first = describe_pointer(&draft, cause.address);
  else
    add_amount(&draft, AMOUNT_INDEX, known(cause.number));
  finish_event(&draft);
}
