#include "analysis/rules/witness.h"

#include "analysis/findings/silence.h"
#include "base/strings.h"

enum { MOST_STEPS = 6, MOST_NOTES = 16 };

void judge_events(Check *check, EventKind kind, Judge *judge) {
  Witnesses all = check->program->flow->witnesses[kind];
  for (uint32_t i = 0; i < all.count; i++) {
    if (check->earlier_silence && check->earlier_silence->events[kind][i])
      continue;
    uint32_t objections = check->objections;
    judge(check, all.items[i]);
    check->silence->events[kind][i] &= check->objections == objections;
  }
}

Span origin_span(Witness witness, const Pointer *pointer) {
  const Variable *variable = pointer_variable(witness, pointer).variable;
  return variable ? principal_span(variable->declarations) : site_span(witness, pointer->born);
}

Hash buffer_key(Witness witness, const Pointer *pointer) {
  Span holder = site_span(witness, pointer->holder),
       origin = holder.path ? holder : origin_span(witness, pointer);
  return origin.path ? span_key(origin) : 0;
}

Hash kernel_key(Witness witness) {
  return span_key(site_span(witness, witness.event->kernel));
}

Span launch_span(Witness witness) {
  return witness.event->launch.routine ? site_span(witness, witness.event->launch) : event_span(witness);
}

Span call_span(Witness witness, uint32_t wrappers) {
  return step_span(witness, witness.event->trace, wrappers);
}

static bool is_same_site(Site a, Site b) {
  return a.routine == b.routine && a.place.begin == b.place.begin && a.place.end == b.place.end;
}

Site outer_step(Trace trace, uint32_t skipped) {
  return skipped < trace.count ? trace.items[trace.count - 1 - skipped] : (Site){0};
}

uint32_t common_steps(const Event *event) {
  uint32_t count = 0;
  while (count < event->trace.count &&
         is_same_site(outer_step(event->trace, count), outer_step(event->other, count)))
    count++;
  return count;
}

static bool is_told(const Finding *finding, Span span) {
  EACH (note, finding->notes)
    if (span_equal(note.span, span))
      return true;
  return span_equal(finding->span, span);
}

static void note_step(Check *check, Finding *finding, Span span, const char *text) {
  if (*text && !is_told(finding, span) && finding->notes.count < MOST_NOTES)
    add_note(check, finding, span, "%s", text);
}

void note_origin(Check *check, Finding *finding, Witness witness, const Pointer *pointer) {
  Arena *arena = check->arena;
  const char *label = buffer_label(check, witness, pointer);
  const char *verb = pointer->storage >= STORAGE_STREAM ? "created"
                     : *pointer->maker                  ? "allocated"
                                                        : "declared";
  bool has_size = amount_is_known(&pointer->size) && pointer->storage < STORAGE_STREAM &&
                  pointer->storage != STORAGE_DYNAMIC_SHARED;
  Span origin = origin_span(witness, pointer), holder = site_span(witness, pointer->holder);
  bool has_wrapper = holder.path && !span_contains(origin, holder);
  note_step(check, finding, has_wrapper ? holder : origin,
            has_size ? arena_printf(arena, "%s is %s here, with %s", label, verb, size_phrase(check, pointer))
                     : arena_printf(arena, "%s is %s here", label, verb));
  if (has_wrapper)
    note_step(check, finding, origin, "by this call");
  note_step(check, finding, site_span(witness, pointer->freed), "its life ends here");
}

static const char *launch_text(Check *check, Witness witness) {
  const Event *event = witness.event;
  return amount_is_known(event->amounts[AMOUNT_BLOCK_X])
             ? arena_printf(check->arena, "'%s' is launched here, with a grid of %s and blocks of %s",
                            kernel_name(check, witness), shape_phrase(check, event, AMOUNT_GRID_X),
                            shape_phrase(check, event, AMOUNT_BLOCK_X))
             : arena_printf(check->arena, "'%s' is launched here", kernel_name(check, witness));
}

static void note_way(Check *check, Finding *finding, Witness witness, Trace trace, const char *deed) {
  for (uint32_t depth = trace.count; depth-- > 1;) {
    bool is_launch = is_same_site(trace.items[depth], witness.event->launch);
    const Routine *callee = site_routine(witness, trace.items[depth - 1]).routine;
    if (is_launch || (depth <= MOST_STEPS && callee))
      note_step(check, finding, step_span(witness, trace, depth),
                is_launch ? launch_text(check, witness)
                          : arena_printf(check->arena, "'%s' is called here", callee->name));
  }
  note_step(check, finding, step_span(witness, trace, 0), deed);
}

void note_other_way(Check *check, Finding *finding, Witness witness, const char *deed) {
  note_way(check, finding, witness, witness.event->other, deed);
}

static void note_repeat(Check *check, Finding *first, Witness witness, Span span) {
  note_step(check, first, span, "it happens here too");
  note_step(check, first, event_span(witness), "it happens here too");
  if (witness.event->kind == EVENT_RACE)
    note_step(check, first, step_span(witness, witness.event->other, 0), "against this access");
  note_step(check, first, launch_span(witness), "it happens with this launch too");
}

Finding *report_story(Check *check, Witness witness, Story story, const char *format, ...) {
  Span span = story.span.path ? story.span : event_span(witness);
  Hash rule = POINTER_KEY(check->rule), place = hash_combine(rule, span_key(span));
  Hash key = story.once ? hash_combine(rule, story.once) : place;
  Finding *first = map_get(&check->witnessed, place);
  first = first ? first : map_get(&check->witnessed, key);
  if (first) {
    note_repeat(check, first, witness, span);
    return report(check, (Span){0}, NULL, "repeat");
  }
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_vprintf(check->arena, format, arguments),
             *assumed = assumptions_phrase(check, witness);
  va_end(arguments);
  Finding *finding = report(
      check, span, story.subject ? buffer_name(check, witness, story.subject) : kernel_name(check, witness),
      *assumed && strpbrk(message, "0123456789") ? "%s (%s)" : "%s", message, assumed);
  finding->has_witness = true;
  finding->cause = story.subject ? buffer_key(witness, story.subject) : 0;
  map_put(&check->scratch, &check->witnessed, place, finding);
  map_put(&check->scratch, &check->witnessed, key, finding);
  if (story.subject)
    note_origin(check, finding, witness, story.subject);
  note_way(check, finding, witness, witness.event->trace,
           story.deed ? story.deed : "the call that it leads to");
  if (witness.event->faults && !(witness.event->faults & (FAULT_MISALIGNED | FAULT_WRONG_DEVICE)) &&
      witness.event->other.count)
    note_other_way(check, finding, witness, "the address is worked out here");
  return finding;
}
