/* From an event to a finding that tells its story: where the memory came from, the calls and the launch that
 * lead to the fault, and the fault itself. */
#pragma once
#include "analysis/rules/phrases.h"
#include "analysis/rules/rule.h"

typedef void Judge(Check *check, Witness witness);
void judge_events(Check *check, EventKind kind, Judge *judge);

typedef struct {
  Span span;              /* where the finding stands; by default, at the event */
  const Pointer *subject; /* the memory that it is about, or NULL */
  Hash once;              /* events with one key make one finding; by default, those at one span */
  const char *deed;       /* the note at the event, if the finding stands elsewhere */
} Story;

/* For a repeat it adds a note to the first finding, and returns one that is not kept. */
Finding *report_story(Check *check, Witness witness, Story story, const char *format, ...) PRINTF_LIKE(4, 5);
/* The second way of an event that has two, ending in `deed`. It goes before the last step of the first. */
void note_other_way(Check *check, Finding *finding, Witness witness, const char *deed);
void note_origin(Check *check, Finding *finding, Witness witness, const Pointer *pointer);

Span origin_span(Witness witness, const Pointer *pointer); /* its declaration or its allocation */
Hash buffer_key(Witness witness, const Pointer *pointer);  /* the same in every run */
Hash kernel_key(Witness witness);
Span launch_span(Witness witness); /* or the event's own place, with no launch */
/* The call in which an argument is written, past that many wrappers. */
Span call_span(Witness witness, uint32_t wrappers);
/* How many of their outermost steps the event's two ways share. */
uint32_t common_steps(const Event *event);
Site outer_step(Trace trace, uint32_t skipped); /* counted from the outermost; nowhere if there is none */
