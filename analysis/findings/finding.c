#include "analysis/findings/finding.h"

#include "base/strings.h"

Finding *report(Check *check, Span span, const char *symbol, const char *format, ...) {
  Finding *finding = NEW(check->arena, Finding);
  va_list arguments;
  va_start(arguments, format);
  *finding = (Finding){.rule = check->rule,
                       .severity = check->rule->severity,
                       .span = span,
                       .message = arena_vprintf(check->arena, format, arguments),
                       .symbol = symbol};
  va_end(arguments);
  check->objections++;
  if (span.path)
    PUSH(check->arena, check->findings, finding);
  return finding;
}

void add_note(Check *check, Finding *finding, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Note note = {span, arena_vprintf(check->arena, format, arguments)};
  va_end(arguments);
  EACH (known, finding->notes)
    if (span_equal(known.span, span) && string_equal(known.message, note.message))
      return;
  if (span.path)
    PUSH(check->arena, finding->notes, note);
}

void add_fix(Check *check, Finding *finding, Fix fix) {
  if (fix_is_applicable(&fix, check->project->root))
    PUSH(check->arena, finding->fixes, fix);
}
