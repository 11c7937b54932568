/* clang's diagnostics. */
#include "analysis/extract/pass.h"

#include "base/strings.h"

static Span own_span(Pass *pass, CXDiagnostic diagnostic) {
  CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
  Span span = locate_point(&pass->locator, location);
  if (!facts_file(pass->facts, span.path))
    return (Span){0};
  for (unsigned i = 0; i < clang_getDiagnosticNumRanges(diagnostic); i++) {
    Span range = locate_range(&pass->locator, clang_getDiagnosticRange(diagnostic, i));
    if (span_contains(range, span))
      return range;
  }
  return span;
}

static void add_problem(Pass *pass, CXDiagnostic diagnostic) {
  Problem problem = {.span = own_span(pass, diagnostic),
                     .message = take_string(pass->arena, clang_getDiagnosticSpelling(diagnostic)),
                     .sides = pass->sides};
  CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
  for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++) {
    CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
    PUSH(pass->arena, problem.notes,
         (ProblemNote){own_span(pass, note), take_string(pass->arena, clang_getDiagnosticSpelling(note))});
    if (!problem.span.path)
      problem.span = LAST(problem.notes).span;
    clang_disposeDiagnostic(note);
  }
  const char *missing = strstr(problem.message, "' file not found");
  if (missing && *problem.message == '\'')
    problem.missing_include =
        arena_strndup(pass->arena, problem.message + 1, (size_t)(missing - problem.message - 1));
  EACH_REF (known, pass->facts->problems)
    if (span_equal(known->span, problem.span) && string_equal(known->message, problem.message)) {
      known->sides |= pass->sides;
      return;
    }
  PUSH(pass->arena, pass->facts->problems, problem);
}

/* libclang has no query for `inline` on a variable, but a compatibility warning marks each. */
static void note_inline_variable(Pass *pass, CXDiagnostic warning) {
  if (starts_with(take_string(&pass->scratch, clang_getDiagnosticSpelling(warning)), "inline variables are"))
    map_add(&pass->scratch, &pass->inline_spans,
            span_key(locate_point(&pass->locator, clang_getDiagnosticLocation(warning))));
}

void extract_problems(Pass *pass) {
  CXDiagnosticSet all = clang_getDiagnosticSetFromTU(pass->unit);
  for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(all); i++) {
    CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
    if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
      add_problem(pass, diagnostic);
    else
      note_inline_variable(pass, diagnostic);
    clang_disposeDiagnostic(diagnostic);
  }
}
