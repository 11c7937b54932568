#include "analysis/rules/races.h"

Finding *report_race(Check *check, Witness witness, const char *remedy) {
  const Event *event = witness.event;
  Span other = step_span(witness, event->other, 0);
  const char *where =
      span_equal(other, event_span(witness)) ? "here too"
      : other.path == event_span(witness).path
          ? arena_printf(check->arena, "on line %u", span_line(check->sources, other))
          : arena_printf(check->arena, "at %s",
                         span_label(check->arena, check->sources, check->project->root, other));
  const char *rival = thread_label(check, event, event->rival);
  Finding *finding = report_story(
      check, witness, (Story){.subject = event->first, .once = kernel_key(witness)},
      "%s %s %s%s, and %s %s it %s, with nothing to order them; %s", thread_label(check, event, event->actor),
      access_verb(event->actor), element_label(check, witness, event->first),
      event->is_across_turns ? " in the next turn" : "", rival, access_verb(event->rival), where, remedy);
  finding->cause = kernel_key(witness);
  note_other_way(check, finding, witness,
                 arena_printf(check->arena, "%s %s it here", rival, access_verb(event->rival)));
  return finding;
}
