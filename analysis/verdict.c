#include "analysis/verdict.h"

#include "base/strings.h"

static Severity chosen_severity(const Settings *settings, const Finding *finding) {
  const char *rule = finding->rule->name;
  bool is_selected = strings_contain(settings->select, rule);
  if (strings_contain(settings->ignore, rule) || (settings->select.count && !is_selected))
    return SEVERITY_OFF;
  Severity severity = finding->severity;
  EACH (setting, settings->rules)
    if (string_equal(setting.rule, rule))
      severity = setting.severity;
  return severity == SEVERITY_OFF && is_selected ? finding->severity : severity;
}

bool is_silenced(Suppressions *suppressions, const Finding *finding) {
  bool is_so = is_suppressed(suppressions, finding->span, finding->rule->name);
  EACH (note, finding->notes)
    is_so |= is_suppressed(suppressions, note.span, finding->rule->name);
  return is_so;
}

static int compare_identities(const Finding *a, const Finding *b) {
  int order = span_compare(a->span, b->span);
  order = order ? order : strcmp(a->rule->name, b->rule->name);
  return order ? order : strcmp(a->symbol ? a->symbol : "", b->symbol ? b->symbol : "");
}

static int compare_findings(const void *left, const void *right) {
  const Finding *a = *(Finding *const *)left, *b = *(Finding *const *)right;
  int order = compare_identities(a, b);
  order = order ? order : ORDER(b->severity, a->severity);
  order = order ? order : ORDER(b->notes.count, a->notes.count);
  return order ? order : strcmp(a->message, b->message);
}

static bool overlap(Span a, Span b) {
  return span_contains(a, b) || span_contains(b, a);
}

static bool yields(const Finding *finding, const Finding *other) {
  if (!is_word_in(other->rule->name, finding->rule->yields_to))
    return false;
  if (finding->cause && finding->cause == other->cause)
    return true;
  EACH (note, other->notes)
    if (!other->cause && overlap(note.span, finding->span))
      return true;
  return overlap(other->span, finding->span);
}

void drop_yielding_findings(Findings *findings) {
  uint32_t kept = 0;
  Arena scratch = {0};
  Map dropped = {0};
  bool has_bent_layouts = false;
  EACH (finding, *findings)
    has_bent_layouts |= finding->rule->bends_layouts && finding->severity == SEVERITY_ERROR;
  EACH (finding, *findings)
    if (finding->rule->yields_to)
      EACH (other, *findings)
        if (other->rule != finding->rule && yields(finding, other))
          map_add(&scratch, &dropped, POINTER_KEY(finding));
  EACH (finding, *findings)
    if (!map_get(&dropped, POINTER_KEY(finding)) && !(has_bent_layouts && finding->rule->trusts_layouts))
      findings->items[kept++] = finding;
  findings->count = kept;
  arena_release(&scratch);
}

void merge_findings(Findings *findings) {
  uint32_t kept = 0;
  SORT(*findings, compare_findings);
  EACH (finding, *findings)
    if (!kept || compare_identities(findings->items[kept - 1], finding) != 0)
      findings->items[kept++] = finding;
  findings->count = kept;
}

Findings findings_to_show(Arena *arena, const Project *project, Sources *sources, Findings findings) {
  Arena scratch = {0};
  Findings shown = {0};
  Suppressions suppressions = {.arena = &scratch, .sources = sources};
  EACH (finding, findings) {
    Severity severity = chosen_severity(&project->settings, finding);
    if (severity == SEVERITY_OFF || !project_contains(project, finding->span.path) ||
        project_excludes(project, finding->span.path) || is_silenced(&suppressions, finding))
      continue;
    Finding *copy = NEW(arena, Finding);
    *copy = *finding;
    copy->severity = severity;
    PUSH(arena, shown, copy);
  }
  arena_release(&scratch);
  merge_findings(&shown);
  return shown;
}

static bool is_same_line(Sources *sources, Span a, Span b) {
  return a.path && a.path == b.path && span_line(sources, a) == span_line(sources, b);
}

static bool quotes(const char *message, const char *name) {
  size_t length = strlen(name);
  for (const char *quote = message; (quote = strchr(quote, '\'')); quote++)
    if (strncmp(quote + 1, name, length) == 0 && quote[1 + length] == '\'')
      return true;
  return false;
}

bool findings_explain(Findings findings, Sources *sources, const Problem *problem) {
  if (problem->missing_include)
    return false;
  EACH (finding, findings) {
    if (finding->severity != SEVERITY_ERROR)
      continue;
    if (is_same_line(sources, finding->span, problem->span) ||
        (finding->symbol && quotes(problem->message, finding->symbol)))
      return true;
    EACH (note, finding->notes)
      if (is_same_line(sources, note.span, problem->span))
        return true;
  }
  return false;
}
