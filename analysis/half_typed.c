#include "analysis/half_typed.h"

#include "analysis/source/lexer.h"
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

/* The word in error ends its line, and the next line does not go on from it. */
static bool is_dangling(Sources *sources, const Problem *problem, Token *next) {
  const Text *text = source_text(sources, problem->span.path);
  if (problem->span.begin > text->length)
    return false;
  Lexer lexer = lexer_start(text->bytes, problem->span.begin, text->length);
  Token word = lexer_next_code(&lexer);
  *next = lexer_next_code(&lexer);
  return word.kind == TOKEN_IDENTIFIER &&
         (next->kind == TOKEN_END ||
          (next->starts_line && (next->kind == TOKEN_IDENTIFIER || token_is(*next, "}"))));
}

/* `reach` runs from the error to the first word of what it may have run into. */
static void drop_if_torn(Findings *findings, Sources *sources, Span reach, const char *name,
                         Declarations declarations) {
  Span last = {.path = reach.path, .begin = reach.end};
  EACH (declaration, declarations)
    if (reach.path == declaration.extent.path && reach.begin <= declaration.name.end &&
        span_line(sources, last) >= span_line(sources, declaration.extent))
      drop_concerning(findings, name, declaration.extent);
}

static void drop_swallowed(Findings *findings, const Problem *unclosed) {
  Span brace = LAST(unclosed->notes).span, end = unclosed->span;
  drop_concerning(
      findings, NULL,
      (Span){.path = brace.path, .begin = brace.begin, .end = brace.path == end.path ? end.end : UINT32_MAX});
  if (brace.path != end.path)
    drop_concerning(findings, NULL, (Span){.path = end.path, .end = end.end});
}

/* A struct that has lost a member has the wrong size. */
static void drop_for_torn_types(Findings *findings, const Facts *facts, Span error) {
  EACH (type, facts->types)
    if (type->extent.path && span_contains(type->extent, error))
      EACH (variable, facts->variables)
        if (type_holds(variable->type, type->id))
          drop_concerning(findings, variable->name, (Span){0});
}

/* What seems to be missing may be what the broken statement was to say. */
static void drop_absences(Findings *findings, const Facts *facts) {
  uint32_t kept = 0;
  EACH (finding, *findings)
    if (!finding->rule->claims_absence || !facts_file(facts, finding->span.path))
      findings->items[kept++] = finding;
  findings->count = kept;
}

void drop_misread_findings(Findings *findings, Sources *sources, const Facts *facts) {
  bool misses_header = false;
  EACH (problem, facts->problems)
    misses_header |= problem.missing_include != NULL;
  EACH_REF (problem, facts->problems) {
    Token next = {0};
    bool dangles = problem->span.path && !problem->is_dialect && is_dangling(sources, problem, &next);
    if (!problem->span.path ||
        !(dangles || problem_is_syntax(problem) || problem->kind == PROBLEM_CLASHING_SPECIFIERS))
      continue;
    if (problem->kind == PROBLEM_UNCLOSED_BRACE && problem->notes.count && LAST(problem->notes).span.path)
      drop_swallowed(findings, problem);
    Span reach = {.path = problem->span.path,
                  .begin = problem->span.begin,
                  .end = dangles ? next.begin : problem->span.begin};
    EACH (variable, facts->variables)
      drop_if_torn(findings, sources, reach, variable->name, variable->declarations);
    EACH (function, facts->functions)
      drop_if_torn(findings, sources, reach, function->name, function->declarations);
    drop_for_torn_types(findings, facts, problem->span);
    /* With a header missing, such errors come from its macros and types. */
    if (!misses_header && !problem->is_dialect)
      drop_absences(findings, facts);
  }
}
