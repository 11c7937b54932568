#include "analysis/flow/events.h"

/* Shared by all events that lack them, and never written to. */
static Amount no_amount;
static Pointer no_pointer = {.name = "", .maker = "", .releaser = "", .pointee.name = "", .element.name = ""};

Event *event_create(Arena *arena, EventKind kind) {
  Event *event = NEW(arena, Event);
  *event =
      (Event){.kind = kind, .callee = "", .first = &no_pointer, .second = &no_pointer, .held = &no_pointer};
  for (int i = 0; i < AMOUNT_KIND_COUNT; i++)
    event->amounts[i] = &no_amount;
  return event;
}

bool amount_is_known(const Amount *amount) {
  return amount->samples.count > 0;
}

bool amount_is(const Amount *amount, int64_t number) {
  return amount->samples.count == 1 && amount->samples.items[0] == number;
}

int64_t amount_at(const Amount *amount, uint32_t trial) {
  return amount->samples.items[trial < amount->samples.count ? trial : 0];
}

static uint32_t most_samples(uint32_t most, const Amount *amount) {
  return amount->samples.count > most ? amount->samples.count : most;
}

uint32_t event_trials(const Event *event) {
  const Pointer *pointers[] = {event->first, event->second, event->held};
  uint32_t trials = 1;
  for (int i = 0; i < AMOUNT_KIND_COUNT; i++)
    trials = most_samples(trials, event->amounts[i]);
  for (size_t i = 0; i < COUNT_OF(pointers); i++)
    trials = most_samples(most_samples(trials, &pointers[i]->size), &pointers[i]->offset);
  return trials;
}

static void codec_site(Codec *codec, Site *site) {
  CODEC_U32(codec, site->routine);
  if (site->routine)
    codec_place(codec, &site->place);
}

static void codec_trace(Codec *codec, Trace *trace) {
  CODEC_LENGTH(codec, *trace);
  EACH_REF (site, *trace)
    codec_site(codec, site);
}

static void codec_amount(Codec *codec, Amount *amount) {
  CODEC_LENGTH(codec, amount->samples);
  EACH_REF (sample, amount->samples)
    codec_signed(codec, sample);
  CODEC_U32(codec, amount->marks);
  CODEC_U32(codec, amount->unit);
  codec_site(codec, &amount->argument);
  CODEC_U32(codec, amount->wrappers);
  codec_place(codec, &amount->in_call);
  codec_site(codec, &amount->cause);
  CODEC_BITS(codec, &amount->is_literal, &amount->is_given, &amount->is_copy_kind);
}

static void codec_element(Codec *codec, Element *element) {
  codec_string(codec, &element->name);
  element->id = codec_unsigned(codec, element->id, UINT64_MAX);
  codec_signed(codec, &element->size);
  CODEC_UPTO(codec, element->scalar, SCALAR_WIDE);
  CODEC_BOOL(codec, element->is_record);
}

static void codec_pointer(Codec *codec, Pointer *pointer) {
  Site *sites[] = {&pointer->born, &pointer->holder, &pointer->freed, &pointer->sent, &pointer->argument};
  Amount *amounts[] = {&pointer->size, &pointer->offset, &pointer->pitch, &pointer->width};
  CODEC_UPTO(codec, pointer->storage, STORAGE_COUNT - 1);
  CODEC_U32(codec, pointer->object);
  codec_string(codec, &pointer->name);
  codec_string(codec, &pointer->maker);
  codec_string(codec, &pointer->releaser);
  pointer->variable = codec_unsigned(codec, pointer->variable, UINT64_MAX);
  for (size_t i = 0; i < COUNT_OF(sites); i++)
    codec_site(codec, sites[i]);
  for (size_t i = 0; i < COUNT_OF(amounts); i++)
    codec_amount(codec, amounts[i]);
  codec_element(codec, &pointer->pointee);
  codec_element(codec, &pointer->element);
  codec_signed(codec, &pointer->extent);
  codec_signed(codec, &pointer->alignment);
  codec_signed(codec, &pointer->row_bytes);
  int64_t device = pointer->device; /* may be UNKNOWN */
  codec_signed(codec, &device);
  pointer->device = (int)device;
  CODEC_U32(codec, pointer->wrappers);
  codec_place(codec, &pointer->in_call);
  CODEC_BITS(codec, &pointer->is_literal, &pointer->is_reference, &pointer->is_mapped, &pointer->is_blamed);
}

static void codec_actor(Codec *codec, Actor *actor) {
  CODEC_BITS(codec, &actor->is_thread, &actor->is_host, &actor->writes, &actor->is_atomic);
  for (int axis = 0; axis < 3 && actor->is_thread; axis++) {
    CODEC_U32(codec, actor->thread[axis]);
    CODEC_U32(codec, actor->block[axis]);
  }
  codec_site(codec, &actor->stream);
}

/* Only the parts that an event has are stored. */
static void codec_parts(Codec *codec, Event *event) {
  Pointer **pointers[] = {&event->first, &event->second, &event->held};
  uint32_t present = 0;
  for (uint32_t i = 0; i < COUNT_OF(pointers); i++)
    present |= (uint32_t)(*pointers[i] != &no_pointer) << i;
  for (uint32_t i = 0; i < AMOUNT_KIND_COUNT; i++)
    present |= (uint32_t)(event->amounts[i] != &no_amount) << (COUNT_OF(pointers) + i);
  CODEC_U32(codec, present);
  for (uint32_t i = 0; i < COUNT_OF(pointers); i++)
    if (present >> i & 1)
      codec_pointer(codec, *pointers[i] = codec->output ? *pointers[i] : NEW(codec->arena, Pointer));
  for (uint32_t i = 0; i < AMOUNT_KIND_COUNT; i++)
    if (present >> (COUNT_OF(pointers) + i) & 1)
      codec_amount(codec, event->amounts[i] = codec->output ? event->amounts[i] : NEW(codec->arena, Amount));
}

static void codec_event(Codec *codec, Event *event) {
  CODEC_UPTO(codec, event->kind, EVENT_KIND_COUNT - 1);
  codec_trace(codec, &event->trace);
  codec->failed |= !event->trace.count;
  codec_trace(codec, &event->other);
  codec_trace(codec, &event->forks);
  codec_site(codec, &event->name);
  codec_site(codec, &event->launch);
  codec_site(codec, &event->kernel);
  codec_string(codec, &event->callee);
  codec_parts(codec, event);
  codec_actor(codec, &event->actor);
  codec_actor(codec, &event->rival);
  CODEC_LENGTH(codec, event->assumptions);
  EACH_REF (assumption, event->assumptions) {
    codec_site(codec, &assumption->name);
    codec_signed(codec, &assumption->number);
  }
  CODEC_U32(codec, event->faults);
  CODEC_U32(codec, event->doubts);
  CODEC_U32(codec, event->unknowns);
  CODEC_BITS(codec, &event->is_in_loop, &event->is_before_main, &event->is_within_warp, &event->is_update,
             &event->is_across_turns, &event->cooperates);
}

void codec_events(Codec *codec, Events *events) {
  CODEC_LENGTH(codec, *events);
  EACH_REF (event, *events)
    codec_event(codec, *event = codec->output ? *event : event_create(codec->arena, EVENT_ALLOCATE));
}

Element pointer_element(const Pointer *pointer) {
  return pointer->pointee.size ? pointer->pointee : pointer->element;
}
