/* clang's diagnostics. */
#include "analysis/extract/dialect.h"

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

/* An error that points into a header which the unit does not include may be the precompiled header's doing.
 */
static void verify_diagnostic(Pass *pass, CXDiagnostic diagnostic, const char *message) {
  Span place = locate_point(&pass->locator, clang_getDiagnosticLocation(diagnostic));
  if (pass->precompiled && (is_beyond_reach(pass, place.path) || strstr(message, "precompiled")))
    distrust(pass, "error", message);
}

static void add_problem(Pass *pass, CXDiagnostic diagnostic) {
  Problem problem = {.span = own_span(pass, diagnostic),
                     .message = take_string(pass->arena, clang_getDiagnosticSpelling(diagnostic)),
                     .sides = pass->sides};
  verify_diagnostic(pass, diagnostic, problem.message);
  CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
  for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++) {
    CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
    Path path = locate_point(&pass->locator, clang_getDiagnosticLocation(note)).path;
    PUSH(pass->arena, problem.notes,
         (ProblemNote){own_span(pass, note), take_string(pass->arena, clang_getDiagnosticSpelling(note)),
                       path && strstr(path, "/include/c++/")});
    if (!strstr(LAST(problem.notes).message, "candidate") || strstr(problem.message, "ambiguous"))
      verify_diagnostic(pass, note, problem.message);
    if (!problem.span.path)
      problem.span = LAST(problem.notes).span;
    clang_disposeDiagnostic(note);
  }
  problem.is_dialect = is_dialect(pass, &problem);
  /* nvcc's device pass does not look at what host functions call. */
  EACH (note, problem.notes)
    if (pass->sides == SIDE_DEVICE && strstr(note.message, "from __host__ function"))
      return;
  const char *missing = strstr(problem.message, "' file not found");
  if (missing && *problem.message == '\'')
    problem.missing_include =
        arena_strndup(pass->arena, problem.message + 1, (size_t)(missing - problem.message - 1));
  EACH_REF (known, pass->facts->problems)
    if (span_equal(known->span, problem.span) && string_equal(known->message, problem.message)) {
      known->sides |= pass->sides;
      return;
    }
  if (pass->sides == SIDE_DEVICE && pass->precompiled && pass->precompiled->side == SIDE_HOST &&
      !problem.is_dialect)
    distrust(pass, "error of the device pass alone", problem.message);
  PUSH(pass->arena, pass->facts->problems, problem);
}

/* libclang has no query for `inline` on a variable, nor for an attribute that clang dropped. */
static void read_marks(Pass *pass, CXDiagnostic diagnostic) {
  const char *message = take_string(&pass->scratch, clang_getDiagnosticSpelling(diagnostic));
  bool is_inline = starts_with(message, "inline variables are");
  bool is_dropped = starts_with(message, "__constant__, __device__, and __managed__ are not allowed") ||
                    starts_with(message, "__shared__ local variables not allowed") ||
                    starts_with(message, "'device' attribute only") ||
                    starts_with(message, "'shared' attribute only");
  Span place = is_inline || is_dropped ? locate_point(&pass->locator, clang_getDiagnosticLocation(diagnostic))
                                       : (Span){0};
  if (is_inline)
    map_add(&pass->scratch, &pass->inline_spans, span_key(place));
  else if (is_dropped)
    PUSH(&pass->scratch, pass->dropped_spaces, place);
}

void extract_problems(Pass *pass) {
  enum { MOST_PROBLEMS = 2000 };
  CXDiagnosticSet all = clang_getDiagnosticSetFromTU(pass->unit);
  for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(all); i++) {
    CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
    bool is_error = clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error;
    if (is_error && pass->facts->problems.count < MOST_PROBLEMS)
      add_problem(pass, diagnostic);
    pass->has_untold_problems |= is_error && pass->facts->problems.count >= MOST_PROBLEMS;
    read_marks(pass, diagnostic);
    clang_disposeDiagnostic(diagnostic);
  }
}

void excuse_other_side(Facts *facts) {
  EACH_REF (problem, facts->problems)
    EACH (function, facts->functions) {
      const Declaration *definition = definition_in(function->declarations);
      problem->is_dialect |= !(problem->sides & function->sides) && definition &&
                             span_contains(definition->extent, problem->span);
    }
}
