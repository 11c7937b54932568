#include "analysis/half_typed.h"

#include "base/strings.h"

static bool concerns(const Finding *finding, const char *name, Span text) {
  EACH (note, finding->notes)
    if (span_contains(text, note.span))
      return true;
  return span_contains(text, finding->span) ||
         (name && finding->symbol && string_equal(finding->symbol, name));
}

static void drop_concerning(Findings *findings, const char *name, Span text) {
  uint32_t kept = 0;
  EACH (finding, *findings)
    if (!concerns(finding, name, text))
      findings->items[kept++] = finding;
  findings->count = kept;
}

static void drop_if_torn(Findings *findings, Sources *sources, Span error, const char *name,
                         Declarations declarations) {
  EACH (declaration, declarations)
    if (error.path == declaration.extent.path && error.begin <= declaration.name.end &&
        span_line(sources, error) >= span_line(sources, declaration.extent))
      drop_concerning(findings, name, declaration.extent);
}

void drop_misread_findings(Findings *findings, Sources *sources, const Facts *facts) {
  EACH (problem, facts->problems) {
    if (!problem.span.path || !(problem_is_syntax(&problem) || problem.kind == PROBLEM_CLASHING_SPECIFIERS))
      continue;
    if (problem.kind == PROBLEM_UNCLOSED_BRACE && problem.notes.count && LAST(problem.notes).span.path) {
      Span brace = LAST(problem.notes).span;
      drop_concerning(findings, NULL,
                      (Span){.path = brace.path, .begin = brace.begin, .end = problem.span.end});
    }
    EACH (variable, facts->variables)
      drop_if_torn(findings, sources, problem.span, variable->name, variable->declarations);
    EACH (function, facts->functions)
      drop_if_torn(findings, sources, problem.span, function->name, function->declarations);
  }
}
