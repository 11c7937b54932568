#include "analysis/rules/rule.h"

#include "base/strings.h"

#define RULE(name) extern const Rule rule_##name;
#include "rule_list.inc"
#undef RULE

static const Rule *table[] = {
#define RULE(name) &rule_##name,
#include "rule_list.inc"
#undef RULE
};

const Rules all_rules = {.items = table, .count = COUNT_OF(table)};

const Rule *rule_find(const char *name) {
  EACH (rule, all_rules)
    if (string_equal(rule->name, name))
      return rule;
  return NULL;
}

Strings rule_names(Arena *arena) {
  Strings names = {0};
  EACH (rule, all_rules)
    PUSH(arena, names, rule->name);
  return names;
}

const char *rule_manual(Arena *arena, const Rule *rule) {
  return arena_printf(arena,
                      "# %s\n\n%s\n\nSeverity: %s.\n\n%s\n\n## "
                      "Example\n\n```cuda\n%s```\n\nMended:\n\n```cuda\n%s```\n\n## Fix\n\n%s\n",
                      rule->name, rule->summary, severity_name(rule->severity), rule->details, rule->faulty,
                      rule->mended,
                      rule->fix ? rule->fix : "None is offered, since only you can tell what was meant.");
}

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
