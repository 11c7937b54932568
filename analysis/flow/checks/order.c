#include "analysis/flow/checks/order.h"
#include "analysis/flow/checks/footprints.h"
#include "analysis/flow/machine/record.h"

enum { MOST_STREAMS = 48, MOST_WORK = 256, LEGACY_HANDLE = 1, PER_THREAD_HANDLE = 2 };

typedef struct {
  uint32_t ticks[MOST_STREAMS];
} Clock;

struct Stream {
  uint32_t number;
  Clock clock;
  bool is_blocking;
  Site born;
};

typedef struct {
  const Stream *stream;
  uint32_t tick;
  Object *object;
  Footprint footprint;
  AccessKind kind;
  Spot call;
  const Guard *guard;
} Work;

typedef struct Order {
  Stream streams[MOST_STREAMS]; /* the legacy one first, then the thread's own */
  uint32_t stream_count;
  Clock host;
  LIST(Work) running;
  bool is_capturing;
} Order;

static Order *order_of(Thread *thread) {
  Machine *machine = thread->machine;
  if (!machine->order) {
    machine->order = NEW(&machine->host.arena, Order);
    machine->order->streams[1] = (Stream){.number = 1, .is_blocking = true};
    machine->order->stream_count = 2;
  }
  return machine->order;
}

static void join(Clock *clock, const Clock *other) {
  for (int i = 0; i < MOST_STREAMS; i++)
    clock->ticks[i] = other->ticks[i] > clock->ticks[i] ? other->ticks[i] : clock->ticks[i];
}

Stream *create_stream(Thread *thread, bool is_blocking) {
  Order *order = order_of(thread);
  if (order->stream_count == MOST_STREAMS)
    return NULL;
  Stream *stream = &order->streams[order->stream_count];
  *stream = (Stream){.number = order->stream_count++,
                     .is_blocking = is_blocking,
                     .born = site_of(thread->machine, spot_of(thread))};
  return stream;
}

Stream *stream_for(Thread *thread, Value handle) {
  handle = settled(thread, handle);
  if (handle.object)
    return handle.object->storage == STORAGE_STREAM ? handle.object->detail : NULL;
  bool is_own =
      is_number(handle, PER_THREAD_HANDLE) ||
      (is_number(handle, 0) && top_frame(thread)->context->routine->unit->source->has_stream_for_each_thread);
  return is_own || is_number(handle, 0) || is_number(handle, LEGACY_HANDLE)
             ? &order_of(thread)->streams[is_own]
             : NULL;
}

void set_capturing(Thread *thread, bool is_capturing) {
  order_of(thread)->is_capturing = is_capturing;
}

bool is_capturing(Thread *thread) {
  return thread->machine->order && thread->machine->order->is_capturing;
}

void start_work(Thread *thread, Stream *stream) {
  Order *order = order_of(thread);
  /* Work in an unknown stream may order any of the others. */
  if (!stream) {
    wait_for_stream(thread, NULL);
    return;
  }
  join(&stream->clock, &order->host);
  for (uint32_t i = 1; i < order->stream_count && !stream->number; i++)
    if (order->streams[i].is_blocking)
      join(&stream->clock, &order->streams[i].clock);
  if (stream->is_blocking)
    join(&stream->clock, &order->streams[0].clock);
  stream->clock.ticks[stream->number]++;
}

static void report_conflicts(Thread *thread, const Stream *stream, Object *object, const Footprint *footprint,
                             AccessKind kind) {
  Order *order = order_of(thread);
  const Clock *clock = stream ? &stream->clock : &order->host;
  EACH_REF (work, order->running) {
    bool is_harmless = work->kind == kind && (kind == READS || (kind == UPDATES_ATOMICALLY && stream));
    if (work->object != object || is_harmless || clock->ticks[work->stream->number] >= work->tick)
      continue;
    int64_t byte = footprints_overlap(&work->footprint, footprint);
    Draft draft;
    if (byte == UNKNOWN || !implies(reasoner_of(thread), thread->guard, work->guard) ||
        !begin_event(&draft, thread, EVENT_CONFLICT, 0))
      continue;
    Event *event = draft.event;
    event->first = describe_pointer(&draft, address_in(object, byte));
    event->other = trace_of(thread->machine, work->call);
    event->actor =
        (Actor){.is_host = !stream, .writes = kind != READS, .stream = stream ? stream->born : (Site){0}};
    event->rival = (Actor){.writes = work->kind != READS, .stream = work->stream->born};
    finish_event(&draft);
    /* One wait mends all that follows from its absence. */
    if (stream)
      object->is_blamed = true;
    else
      join(&order->host, &work->stream->clock);
    return;
  }
}

void work_touches(Thread *thread, Stream *stream, Object *object, const Footprint *footprint,
                  AccessKind kind) {
  Order *order = order_of(thread);
  Arena *arena = &thread->machine->host.arena;
  if (!stream || thread->blind || order->is_capturing || !footprint->stretches.count || is_foreign(object))
    return;
  report_conflicts(thread, stream, object, footprint, kind);
  if (order->running.count < MOST_WORK)
    PUSH(arena, order->running,
         (Work){stream, stream->clock.ticks[stream->number], object, footprint_copy(arena, footprint), kind,
                spot_of(thread), thread->guard});
  object->plain_size = 0;
}

/* Of a count that is not known, only the first byte is sure, unless it reaches the object's end. */
static bool stretch_of(Value address, Value size, Stretch *stretch) {
  const Object *object = address.object;
  if (!object || address.term || address.number < 0 || address.number > ENDLESS / 2 ||
      (is_known(size) && (size.number <= 0 || size.number > ENDLESS / 2)))
    return false;
  bool reaches_end = is_same_value(plus(size, address.number), object->size);
  *stretch = (Stretch){address.number, is_known(size) ? address.number + size.number
                                       : reaches_end  ? ENDLESS
                                                      : address.number + 1};
  return true;
}

void work_touches_bytes(Thread *thread, Stream *stream, Value address, Value size, AccessKind kind) {
  Stretch stretch;
  if (stretch_of(address, size, &stretch))
    work_touches(thread, stream, address.object,
                 &(Footprint){.stretches = {&stretch, 1, 0}, .low = stretch.begin, .high = stretch.end},
                 kind);
}

void host_touches(Thread *thread, Value address, Value size, AccessKind kind) {
  Order *order = thread->machine->order;
  /* An element at an unknown place lies in work that covers the whole object. */
  Stretch stretch = {ENDLESS - 1, ENDLESS};
  if (order && order->running.count && !thread->blind &&
      (address.term || stretch_of(address, size, &stretch)))
    report_conflicts(thread, NULL, address.object,
                     &(Footprint){.stretches = {&stretch, 1, 0}, .low = stretch.begin, .high = stretch.end},
                     kind);
}

static void forget_finished(Order *order) {
  uint32_t kept = 0;
  EACH (work, order->running)
    if (order->host.ticks[work.stream->number] < work.tick)
      order->running.items[kept++] = work;
  order->running.count = kept;
}

void wait_for_stream(Thread *thread, Stream *stream) {
  Order *order = order_of(thread);
  for (uint32_t i = 0; i < order->stream_count; i++) {
    const Stream *other = &order->streams[i];
    /* The legacy stream and the blocking ones wait for each other. */
    if (!stream || other == stream || (!stream->number && other->is_blocking) || (stream->is_blocking && !i))
      join(&order->host, &other->clock);
  }
  forget_finished(order);
}

static Clock *clock_of_event(Thread *thread, Value event) {
  event = settled(thread, event);
  if (!event.object || event.object->storage != STORAGE_EVENT)
    return NULL;
  if (!event.object->detail)
    event.object->detail = NEW(&thread->machine->host.arena, Clock);
  return event.object->detail;
}

void record_event(Thread *thread, Value event, Stream *stream) {
  Clock *clock = clock_of_event(thread, event);
  start_work(thread, clock ? stream : NULL);
  if (clock)
    join(clock, stream ? &stream->clock : &order_of(thread)->host);
}

void wait_for_event(Thread *thread, Value event) {
  const Clock *clock = clock_of_event(thread, event);
  if (!clock) {
    wait_for_stream(thread, NULL);
    return;
  }
  join(&order_of(thread)->host, clock);
  forget_finished(order_of(thread));
}

void stream_waits_for_event(Thread *thread, Stream *stream, Value event) {
  const Clock *clock = clock_of_event(thread, event);
  if (clock && stream)
    join(&stream->clock, clock);
  else
    wait_for_stream(thread, NULL);
}
