#include "analysis/rules/copies.h"

void judge_copies(Check *check, Judge *judge) {
  for (EventKind kind = EVENT_COPY; kind <= EVENT_DOWNLOAD; kind++)
    judge_events(check, kind, judge);
}

void judge_symbol_calls(Check *check, Judge *judge) {
  for (EventKind kind = EVENT_UPLOAD; kind <= EVENT_QUERY; kind++)
    judge_events(check, kind, judge);
}

const Pointer *symbol_argument(const Event *event) {
  return event->kind == EVENT_UPLOAD                                   ? event->first
         : event->kind == EVENT_DOWNLOAD || event->kind == EVENT_QUERY ? event->second
                                                                       : NULL;
}

const Pointer *data_argument(const Event *event) {
  return event->kind == EVENT_UPLOAD ? event->second : event->first;
}

const SymbolCopy *instance_at(Witness witness, const Pointer *pointer) {
  VariableIn in = pointer_variable(witness, pointer);
  const SymbolCopy *copy = in.variable ? in.module->copies[in.variable->index] : NULL;
  return copy && !copy->variable->is_invalid ? copy : NULL;
}

const Variable *symbol_at(Witness witness, const Pointer *pointer) {
  const SymbolCopy *copy = instance_at(witness, pointer);
  return copy ? copy->variable : NULL;
}

const Variable *copied_symbol(Witness witness) {
  const Pointer *symbol = witness.event->kind == EVENT_QUERY ? NULL : symbol_argument(witness.event);
  return symbol && amount_is(&symbol->offset, 0) ? symbol_at(witness, symbol) : NULL;
}

bool is_sound_end(Witness witness, const Pointer *end) {
  return end->object && end->storage != STORAGE_STAND_IN && end->storage < STORAGE_STREAM &&
         !end->freed.routine &&
         (!end->element.id || end->element.id != end->pointee.id || end->element.size == end->pointee.size) &&
         (!symbol_argument(witness.event) || copied_symbol(witness));
}

bool is_text(const Pointer *pointer) {
  return pointer->storage == STORAGE_STRING || pointer->storage == STORAGE_TEXT;
}

WrittenCall written_call(Check *check, Witness witness, const Pointer *faulty) {
  const Event *event = witness.event;
  Place places[] = {event->first->in_call, event->second->in_call, event->amounts[AMOUNT_COUNT]->in_call,
                    event->amounts[AMOUNT_OFFSET]->in_call, event->amounts[AMOUNT_DIRECTION]->in_call};
  Span spans[COUNT_OF(places)];
  for (size_t i = 0; i < COUNT_OF(places); i++) {
    spans[i] = written_argument(check, witness, (Site){event->name.routine, places[i]});
    if (faulty->wrappers || (places[i].end && !span_contains(event_span(witness), spans[i])))
      return (WrittenCall){0};
  }
  return (WrittenCall){site_span(witness, event->name), spans[0], spans[1], spans[2], spans[3], spans[4]};
}

static int64_t at_least(const Amount *amount, uint32_t trial) {
  return amount_is_known(amount) ? amount_at(amount, trial) : 0;
}

int64_t copy_reach(const Event *event, const Pointer *end, uint32_t trial) {
  const Amount *count = event->amounts[AMOUNT_COUNT], *rows = event->amounts[AMOUNT_ROWS];
  const Amount *pitch = event->amounts[end == event->first ? AMOUNT_FIRST_PITCH : AMOUNT_SECOND_PITCH];
  int64_t start, before_last_row, reach;
  if (!amount_is_known(count) || (rows->is_given && !amount_is_known(rows)))
    return UNKNOWN;
  if (!amount_at(count, trial) || (rows->is_given && !amount_at(rows, trial)))
    return 0;
  bool is_huge =
      __builtin_add_overflow(
          at_least(&end->offset, trial),
          end == symbol_argument(event) ? at_least(event->amounts[AMOUNT_OFFSET], trial) : 0, &start) ||
      __builtin_mul_overflow(rows->is_given ? amount_at(rows, trial) - 1 : 0, at_least(pitch, trial),
                             &before_last_row) ||
      __builtin_add_overflow(start, before_last_row, &start) ||
      __builtin_add_overflow(start, amount_at(count, trial), &reach);
  return is_huge || amount_at(count, trial) < 0 || start < 0 ? UNKNOWN : reach;
}

bool overruns(const Event *event, const Pointer *end) {
  bool has_bytes = false;
  /* A count that a loop's skipped turns have changed is bound by more than its trials know. */
  if (event->doubts & (DOUBT_ADDRESS | DOUBT_FORGOTTEN) ||
      (amount_is_known(&end->size) && !amount_at(&end->size, 0) && event_trials(event) > 1) ||
      event->amounts[AMOUNT_COUNT]->marks & ~end->size.marks & MARK_FORGOTTEN)
    return false;
  for (uint32_t trial = 0; trial < event_trials(event) && amount_is_known(&end->size); trial++) {
    int64_t reach = copy_reach(event, end, trial), size = amount_at(&end->size, trial);
    if (reach <= size && (reach || size))
      return false;
    has_bytes |= reach > 0;
  }
  return has_bytes;
}

Span copy_span(Witness witness) {
  const Event *event = witness.event;
  uint32_t depth = event->amounts[AMOUNT_COUNT]->wrappers;
  depth = event->first->wrappers > depth ? event->first->wrappers : depth;
  return call_span(witness, event->second->wrappers > depth ? event->second->wrappers : depth);
}
