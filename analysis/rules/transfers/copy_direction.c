#include "analysis/rules/copies.h"

static const char *const kinds[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                    "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};

static bool is_refused(const Event *event, const Amount *kind) {
  return amount_is(kind, HOST_TO_HOST) ||
         amount_is(kind, event->kind == EVENT_UPLOAD ? DEVICE_TO_HOST : HOST_TO_DEVICE);
}

/* cudaMemcpyToSymbol(w, &v, n, cudaMemcpyHostToDevice); */
static void judge_symbol_call(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Amount *offset = event->amounts[AMOUNT_OFFSET], *direction = event->amounts[AMOUNT_DIRECTION];
  const char *right = kinds[event->kind == EVENT_UPLOAD ? HOST_TO_DEVICE : DEVICE_TO_HOST];
  Story story = {.subject = symbol_argument(event)};
  Fix fix = {.is_safe = true};
  Finding *finding;
  if (offset->is_copy_kind && !amount_is(offset, 0)) {
    Span written = written_argument(check, witness, offset->argument);
    story.span = call_span(witness, offset->wrappers);
    finding = report_story(check, witness, story,
                           "the kind of copy stands where %s takes an offset, so the copy is shifted by some "
                           "bytes or fails; put an offset of 0 before it",
                           event->callee);
    fix.title = "Put an offset of 0 before the kind";
    if (!offset->wrappers)
      fix_replace(check->arena, &fix, written,
                  direction->is_given ? "0"
                                      : arena_printf(check->arena, "0, %s",
                                                     is_refused(event, offset)
                                                         ? right
                                                         : span_text(check->arena, check->sources, written)));
  } else if (is_refused(event, direction)) {
    story.span = call_span(witness, direction->wrappers);
    finding = report_story(
        check, witness, story,
        "%s refuses this kind of copy with cudaErrorInvalidMemcpyDirection and copies nothing; use %s",
        event->callee, right);
    fix.title = arena_printf(check->arena, "Use %s", right);
    fix_replace(check->arena, &fix, written_argument(check, witness, direction->argument), right);
  } else {
    return;
  }
  add_fix(check, finding, fix);
}

static bool is_on_both_sides(const Pointer *end) {
  return end->is_mapped || end->storage == STORAGE_PINNED || end->storage == STORAGE_MANAGED ||
         end->storage == STORAGE_STAND_IN;
}

static bool contradicts(const Pointer *end, bool is_said_on_device) {
  return is_said_on_device ? is_pageable(end->storage) : is_on_device(end->storage);
}

/* cudaMemcpy(host, device, bytes, cudaMemcpyHostToDevice); */
static void judge_copy(Check *check, Witness witness) {
  const Event *event = witness.event;
  const Amount *direction = event->amounts[AMOUNT_DIRECTION];
  int64_t kind = direction->samples.count == 1 ? amount_at(direction, 0) : DEFAULT_DIRECTION;
  if (kind < HOST_TO_HOST || kind > DEVICE_TO_DEVICE || is_on_both_sides(event->first) ||
      is_on_both_sides(event->second) || amount_is(event->amounts[AMOUNT_COUNT], 0))
    return;
  const Pointer *wrong = contradicts(event->first, kind & HOST_TO_DEVICE)    ? event->first
                         : contradicts(event->second, kind & DEVICE_TO_HOST) ? event->second
                                                                             : NULL;
  if (!wrong)
    return;
  const Pointer *other = wrong == event->first ? event->second : event->first;
  bool are_both_known = is_pageable(other->storage) || is_on_device(other->storage);
  const char *right = kinds[is_on_device(event->first->storage) * HOST_TO_DEVICE +
                            is_on_device(event->second->storage) * DEVICE_TO_HOST];
  Finding *finding = report_story(
      check, witness, (Story){.span = copy_span(witness), .subject = wrong},
      "the copy is of the kind %s, but its %s %s is %s, so it may fail or go the wrong way; %s%s",
      kinds[kind], wrong == event->first ? "destination" : "source", buffer_label(check, witness, wrong),
      memory_phrase(check, wrong),
      are_both_known ? "check the order of the pointers, or use "
                     : "check the order of the pointers, and the kind",
      are_both_known ? right : "");
  Fix fix = {.title = arena_printf(check->arena, "Use %s", right)};
  /* A wrapper's own kind serves its other callers too. */
  if (are_both_known && span_equal(call_span(witness, direction->wrappers), finding->span))
    fix_replace(check->arena, &fix, written_argument(check, witness, direction->argument), right);
  add_fix(check, finding, fix);
}

/* int count;  cudaMemset(&count, 0, sizeof count); */
static void judge_memset(Check *check, Witness witness) {
  const Pointer *target = witness.event->first;
  if (is_pageable(target->storage) && !target->is_mapped &&
      !amount_is(witness.event->amounts[AMOUNT_COUNT], 0))
    report_story(check, witness, (Story){.span = copy_span(witness), .subject = target},
                 "%s sets device memory, but %s is %s, so it fails and sets nothing; use memset, or pass the "
                 "device's pointer",
                 witness.event->callee, buffer_label(check, witness, target), memory_phrase(check, target));
}

static void check_copy_direction(Check *check) {
  judge_events(check, EVENT_UPLOAD, judge_symbol_call);
  judge_events(check, EVENT_DOWNLOAD, judge_symbol_call);
  judge_events(check, EVENT_COPY, judge_copy);
  judge_events(check, EVENT_SET, judge_memset);
}

const Rule rule_copy_direction = {
    .name = "copy-direction",
    .severity = SEVERITY_ERROR,
    .check = check_copy_direction,
    .yields_to = "pointer-address",
    .summary = "A copy's kind contradicts its two ends or stands in the place of an offset, or `cudaMemset` "
               "is given host memory.",
    .details = "The kind says which side each pointer is on. If that is not so, the call may fail, or the "
               "pointers are swapped and the copy overwrites what it should have fetched. Unlike "
               "`cudaMemcpy`, the symbol calls take an offset before the kind, and a kind in that place "
               "converts to an offset of one to four bytes.\n\nIt is silent for `cudaMemcpyDefault`, and "
               "where either end is pinned, registered or managed memory.",
    .faulty = "cudaMemcpy(host, device, bytes, cudaMemcpyHostToDevice);\n"
              "cudaMemcpyToSymbol(width, &value, sizeof value, cudaMemcpyHostToDevice);\n",
    .mended = "cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost);\n"
              "cudaMemcpyToSymbol(width, &value, sizeof value, 0, cudaMemcpyHostToDevice);\n",
    .fix = "It writes the kind that fits. That is safe in a symbol call. Between buffers it is unsafe, since "
           "the pointers may be what is swapped.",
};
