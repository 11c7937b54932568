#include "analysis/rules/copies.h"

static void drop_ampersand(Check *check, Witness witness, const Pointer *variable, const char *outcome) {
  Span argument = written_argument(check, witness, variable->argument);
  BarePointer bare = bare_pointer(check, site_span(witness, variable->argument));
  const char *name = span_text(check->arena, check->sources, bare.core);
  Finding *finding = report_story(
      check, witness, (Story){.span = call_span(witness, variable->wrappers), .subject = witness.event->held},
      "%s gets the address of the pointer '%s' in place of the pointer, so it %s; drop the &",
      witness.event->callee, name, outcome);
  Fix fix = {.title = "Drop the &", .is_safe = true};
  if (argument.path)
    fix_replace(check->arena, &fix, bare.ampersand, "");
  add_fix(check, finding, fix);
}

/* cudaMemcpy(&device, host, bytes, cudaMemcpyHostToDevice); */
static void judge_copy(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Pointer *held = event->held;
  const Amount *count = event->amounts[AMOUNT_COUNT], *kind = event->amounts[AMOUNT_DIRECTION];
  if (!held->argument.routine || symbol_argument(event) || count->marks & MARK_POINTER_SIZE ||
      !amount_is_known(count))
    return;
  bool is_first = held->argument.place.begin == event->first->argument.place.begin;
  const Pointer *variable = is_first ? event->first : event->second,
                *other = is_first ? event->second : event->first;
  bool is_said_on_device = event->kind == EVENT_SET || amount_is(kind, DEVICE_TO_DEVICE) ||
                           amount_is(kind, is_first ? HOST_TO_DEVICE : DEVICE_TO_HOST);
  /* A struct's first member may stand for the struct. */
  bool is_alone =
      amount_is(&variable->size, variable->extent) || (count->unit && count->unit == held->pointee.size);
  bool is_of_other_size = !amount_is(count, variable->extent) && !amount_is(count, 0) && is_alone;
  if (other->pointee.scalar != SCALAR_POINTER &&
      (is_of_other_size || (is_said_on_device && is_on_device(held->storage))))
    drop_ampersand(check, witness, variable, "never touches the buffer");
}

/* cudaFree(&device); */
static void judge_release(Check *check, Witness witness) {
  const Event *event = witness.event;
  if (event->first->pointee.scalar == SCALAR_POINTER && event->first->extent &&
      is_pageable(event->first->storage) && event->held->storage != STORAGE_UNKNOWN)
    drop_ampersand(check, witness, event->first, "fails and frees nothing");
}

/* float *device;  cudaMalloc((void **)device, bytes); */
static void judge_allocation(Check *check, Witness witness) {
  const Pointer *place = witness.event->first;
  bool is_nowhere = place->storage == STORAGE_UNSET ||
                    (place->storage == STORAGE_NULL && !witness.event->doubts && !place->is_blamed);
  BarePointer bare = bare_pointer(check, site_span(witness, place->argument));
  if (bare.ampersand.path || !(is_nowhere || scalar_is_float(place->pointee.scalar)))
    return;
  Finding *finding =
      report_story(check, witness, (Story){.span = call_span(witness, place->wrappers), .subject = place},
                   "%s needs the address of a pointer to set, but gets the pointer %s itself, so it fails or "
                   "crashes; add an &",
                   witness.event->callee, buffer_label(check, witness, place));
  Span argument = written_argument(check, witness, place->argument);
  Fix fix = {.title = "Add the &", .is_safe = true};
  /* With no cast, the type is right and the pointer is what is missing. */
  if (argument.path && !span_equal(argument, bare.core) &&
      as_factor(check->arena, span_text(check->arena, check->sources, bare.core))[0] != '(')
    fix_insert(check->arena, &fix, argument.path, bare.core.begin, "&");
  add_fix(check, finding, fix);
}

static void check_pointer_address(Check *check) {
  judge_copies(check, judge_copy);
  judge_events(check, EVENT_RELEASE, judge_release);
  judge_events(check, EVENT_ALLOCATE, judge_allocation);
}

const Rule rule_pointer_address = {
    .name = "pointer-address",
    .severity = SEVERITY_ERROR,
    .check = check_pointer_address,
    .summary = "A copy, a memset or a release gets `&p` where it wants `p`, or an allocation gets `p` where "
               "it wants `&p`.",
    .details = "Both convert to the parameter's type, so the compiler says nothing. The call then works on "
               "the eight bytes of the pointer variable and whatever follows them, or has nowhere to store "
               "its result.\n\nIt is silent for a copy of the pointer itself, and for the address of a "
               "scalar or an array.",
    .faulty = "cudaMalloc((void **)device, bytes);\n"
              "cudaMemcpy(&device, host, bytes, cudaMemcpyHostToDevice);\n",
    .mended = "cudaMalloc((void **)&device, bytes);\n"
              "cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice);\n",
    .fix = "It adds or drops the `&`. It is safe.",
};
