/* Turning what the machine holds into events. */
#pragma once
#include "analysis/flow/machine/lane.h"

typedef struct {
  Amount *amount;
  Value value;
} OpenAmount;

/* An event on its way. Its amounts get their samples at the end, all in the same trials. */
typedef struct {
  Thread *thread;
  Event *event;
  Hash key;
  LIST(OpenAmount) amounts;
} Draft;

/* False if one of that kind and `key` stands at this spot already. */
bool begin_event(Draft *draft, Thread *thread, EventKind kind, Hash key);
bool begin_event_at(Draft *draft, Thread *thread, Spot spot, EventKind kind, Hash key);
Amount *add_amount(Draft *draft, AmountKind kind, Value value);
Pointer *describe_pointer(Draft *draft, Value address);
Event *finish_event(Draft *draft);

Trace trace_of(Machine *machine, Spot spot);
Actor actor_of(const Thread *thread, bool writes);
Element describe_type(const CodeType *type);
/* Where the argument of the call at the top is written, past the wrappers that hand it on. */
Site argument_site(Thread *thread, const Argument *argument, uint32_t *wrappers, bool *is_literal);
uint32_t doubts_of(const Thread *thread, const Trial *trial, int64_t least_bound);

EventLog *log_of(Thread *thread);
void cut_log(Thread *thread, uint32_t count); /* takes back all later events */
void add_to_log(Arena *arena, EventLog *log, Recorded recorded);
