#include "analysis/extract/dialect/problems.h"
#include "analysis/extract/dialect/differences.h"
#include "analysis/extract/dialect/messages.h"
#include "analysis/extract/dialect/warnings.h"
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

static FixIt fix_it_of(Pass *pass, CXDiagnostic diagnostic) {
  FixIt fix_it = {0};
  for (unsigned i = 0; i < clang_getDiagnosticNumFixIts(diagnostic); i++) {
    CXSourceRange range;
    const char *text = take_string(pass->arena, clang_getDiagnosticFixIt(diagnostic, i, &range));
    Span span = locate_range(&pass->locator, range);
    if (span.in_macro || !facts_file(pass->facts, span.path))
      return (FixIt){0};
    PUSH(pass->arena, fix_it, (Replacement){span, text});
  }
  return fix_it;
}

static ProblemNote note_of(Pass *pass, CXDiagnostic note) {
  Path path = locate_point(&pass->locator, clang_getDiagnosticLocation(note)).path;
  const char *message = take_string(pass->arena, clang_getDiagnosticSpelling(note));
  return (ProblemNote){classify_message(message), own_span(pass, note), message,
                       path && strstr(path, "/include/c++/"), fix_it_of(pass, note)};
}

static void add_warning(Pass *pass, CXDiagnostic diagnostic) {
  enum { MOST_WARNINGS = 500 };
  const char *option = take_string(&pass->scratch, clang_getDiagnosticOption(diagnostic, NULL));
  Span span = *option && is_word_in(option, TRUSTED_WARNINGS) ? own_span(pass, diagnostic) : (Span){0};
  if (!span.path || pass->facts->warnings.count >= MOST_WARNINGS)
    return;
  Problem warning = {.kind = is_word_in(option, FLOW_WARNINGS) ? PROBLEM_FLOW_WARNING : PROBLEM_OTHER,
                     .name = "",
                     .span = span,
                     .message = take_string(pass->arena, clang_getDiagnosticSpelling(diagnostic)),
                     .sides = pass->sides,
                     .fix_it = fix_it_of(pass, diagnostic)};
  EACH_REF (known, pass->facts->warnings)
    if (span_equal(known->span, span) && string_equal(known->message, warning.message)) {
      known->sides |= pass->sides;
      return;
    }
  CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
  for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++) {
    CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
    PUSH(pass->arena, warning.notes, note_of(pass, note));
    clang_disposeDiagnostic(note);
  }
  PUSH(pass->arena, pass->facts->warnings, warning);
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
                     .sides = pass->sides,
                     .fix_it = fix_it_of(pass, diagnostic)};
  problem.kind = classify_message(problem.message);
  problem.name = quoted_name(pass->arena, problem.message);
  verify_diagnostic(pass, diagnostic, &problem);
  CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
  for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++) {
    CXDiagnostic note = clang_getDiagnosticInSet(notes, i);
    PUSH(pass->arena, problem.notes, note_of(pass, note));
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
  for (uint32_t i = 0; i < pass->trust.erring_inclusions.count && pass->sides & SIDE_HOST && !pass->built;
       i++) {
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
  if (pass->resumed)
    EACH (span, pass->resumed->dropped_spaces)
      PUSH(&pass->scratch, marks.dropped_spaces, span);
  CXDiagnosticSet all = clang_getDiagnosticSetFromTU(pass->unit);
  for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(all); i++) {
    CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
    bool is_error = clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error;
    if (is_error && pass->facts->problems.count < MOST_PROBLEMS)
      add_problem(pass, definitions, diagnostic);
    else if (!is_error)
      add_warning(pass, diagnostic);
    marks.has_untold_problems |= is_error && pass->facts->problems.count >= MOST_PROBLEMS;
    read_marks(pass, &marks, diagnostic);
    clang_disposeDiagnostic(diagnostic);
  }
  return marks;
}

static void excuse_if_on_other_side(const Facts *facts, Problem *problem) {
  EACH (function, facts->functions) {
    const Declaration *definition = definition_in(function->declarations);
    problem->is_dialect |=
        !(problem->sides & function->sides) && definition && span_contains(definition->extent, problem->span);
  }
}

void excuse_other_side(Facts *facts) {
  EACH_REF (problem, facts->problems)
    excuse_if_on_other_side(facts, problem);
  EACH_REF (warning, facts->warnings)
    excuse_if_on_other_side(facts, warning);
}
