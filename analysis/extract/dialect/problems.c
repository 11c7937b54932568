#include "analysis/extract/dialect/problems.h"
#include "analysis/extract/dialect/differences.h"
#include "analysis/extract/dialect/messages.h"
#include "analysis/extract/parse/verify.h"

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
static void verify_diagnostic(Pass *pass, CXDiagnostic diagnostic, const Problem *problem) {
  Span place = locate_point(&pass->locator, clang_getDiagnosticLocation(diagnostic));
  if (pass->trust.precompiled &&
      (is_beyond_reach(pass, place.path) || problem->kind == PROBLEM_BAD_PRECOMPILED_HEADER))
    distrust(pass, "error", problem->message);
}

static void add_problem(Pass *pass, Spans definitions, CXDiagnostic diagnostic) {
  Problem problem = {.span = own_span(pass, diagnostic),
                     .message = take_string(pass->arena, clang_getDiagnosticSpelling(diagnostic)),
                     .sides = pass->sides};
  problem.kind = classify_message(problem.message);
  problem.name = quoted_name(pass->arena, problem.message);
  verify_diagnostic(pass, diagnostic, &problem);
  CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
  for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++) {
    CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
    Path path = locate_point(&pass->locator, clang_getDiagnosticLocation(note)).path;
    const char *message = take_string(pass->arena, clang_getDiagnosticSpelling(note));
    PUSH(pass->arena, problem.notes,
         (ProblemNote){classify_message(message), own_span(pass, note), message,
                       path && strstr(path, "/include/c++/")});
    if ((LAST(problem.notes).kind != PROBLEM_CANDIDATE && !refused_caller(&LAST(problem.notes))) ||
        problem.kind == PROBLEM_AMBIGUOUS)
      verify_diagnostic(pass, note, &problem);
    if (!problem.span.path)
      problem.span = LAST(problem.notes).span;
    clang_disposeDiagnostic(note);
  }
  problem.is_dialect = is_dialect(pass, definitions, &problem);
  /* nvcc's device pass does not look at what host functions call. */
  EACH (note, problem.notes)
    if (pass->sides == SIDE_DEVICE && refused_caller(&note) == SIDE_HOST)
      return;
  problem.missing_include = problem.kind == PROBLEM_MISSING_HEADER ? problem.name : NULL;
  EACH_REF (known, pass->facts->problems)
    if (span_equal(known->span, problem.span) && string_equal(known->message, problem.message)) {
      known->sides |= pass->sides;
      return;
    }
  if (pass->sides == SIDE_DEVICE && pass->trust.precompiled && pass->trust.precompiled->side == SIDE_HOST &&
      !problem.is_dialect)
    distrust(pass, "error of the device pass alone", problem.message);
  PUSH(pass->arena, pass->facts->problems, problem);
}

/* libclang has no query for `inline` on a variable, nor for an attribute that clang dropped. */
static void read_marks(Pass *pass, ErrorMarks *marks, CXDiagnostic diagnostic) {
  ProblemKind kind = classify_message(take_string(&pass->scratch, clang_getDiagnosticSpelling(diagnostic)));
  bool is_inline = kind == PROBLEM_INLINE_VARIABLE;
  bool is_dropped = kind == PROBLEM_DROPPED_SPACE || kind == PROBLEM_DROPPED_SHARED;
  Span place = is_inline || is_dropped ? locate_point(&pass->locator, clang_getDiagnosticLocation(diagnostic))
                                       : (Span){0};
  if (is_inline)
    map_add(&pass->scratch, &marks->inline_spans, span_key(place));
  else if (is_dropped)
    PUSH(&pass->scratch, marks->dropped_spaces, place);
}

static void add_precompiled_problems(Pass *pass) {
  for (uint32_t i = 0; i < pass->trust.erring_inclusions.count && pass->sides & SIDE_HOST; i++) {
    Span span = pass->trust.erring_inclusions.items[i];
    const char *message = arena_strdup(pass->arena, pass->trust.precompiled->errors.items[i].message);
    ProblemKind kind = classify_message(message);
    if (span.path && kind != PROBLEM_TOLERATED)
      PUSH(pass->arena, pass->facts->problems,
           (Problem){.kind = kind, .name = "", .span = span, .message = message, .sides = SIDE_BOTH});
  }
}

ErrorMarks extract_problems(Pass *pass, Spans definitions) {
  ErrorMarks marks = {0};
  enum { MOST_PROBLEMS = 2000 };
  add_precompiled_problems(pass);
  CXDiagnosticSet all = clang_getDiagnosticSetFromTU(pass->unit);
  for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(all); i++) {
    CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
    bool is_error = clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error;
    if (is_error && pass->facts->problems.count < MOST_PROBLEMS)
      add_problem(pass, definitions, diagnostic);
    marks.has_untold_problems |= is_error && pass->facts->problems.count >= MOST_PROBLEMS;
    read_marks(pass, &marks, diagnostic);
    clang_disposeDiagnostic(diagnostic);
  }
  return marks;
}

void excuse_other_side(Facts *facts) {
  EACH_REF (problem, facts->problems)
    EACH (function, facts->functions) {
      const Declaration *definition = definition_in(function->declarations);
      problem->is_dialect |= !(problem->sides & function->sides) && definition &&
                             span_contains(definition->extent, problem->span);
    }
}
