#include "analysis/ide/compiler_errors.h"

static const Rule compiler_error = {.name = "compiler-error"}, incomplete_unit = {.name = "incomplete-unit"};

static Finding *add(Arena *arena, Findings *findings, Finding finding) {
  Finding *copy = NEW(arena, Finding);
  *copy = finding;
  PUSH(arena, *findings, copy);
  return copy;
}

static const Problem *missing_include_in(const Facts *facts) {
  EACH_REF (problem, facts->problems)
    if (problem->missing_include)
      return problem;
  return NULL;
}

static void add_errors(Arena *arena, const Analysis *analysis, const Facts *facts, Path path,
                       Findings *errors) {
  enum { MOST_ERRORS = 100 };
  EACH_REF (problem, facts->problems) {
    if (problem->span.path != path || problem->is_dialect || errors->count == MOST_ERRORS ||
        analysis_explains(analysis, problem))
      continue;
    Finding *error = add(arena, errors,
                         (Finding){.rule = &compiler_error,
                                   .severity = SEVERITY_ERROR,
                                   .span = problem->span,
                                   .message = problem->message});
    EACH (note, problem->notes)
      if (note.span.path)
        PUSH(arena, error->notes, (Note){note.span, note.message});
  }
}

Finding *incomplete_unit_finding(Arena *arena, Path path, const char *message) {
  return add(arena, &(Findings){0},
             (Finding){.rule = &incomplete_unit,
                       .severity = SEVERITY_WARNING,
                       .span = {.path = path},
                       .message = message});
}

Findings compiler_errors(Arena *arena, const Analysis *analysis, Path path, bool is_companion) {
  Findings errors = {0};
  const ParsedUnit *reader = NULL;
  EACH (parsed, analysis->units) {
    const Unit *unit = parsed->unit;
    if (parsed->is_stale || !(unit->path == path || (parsed->facts && facts_file(parsed->facts, path))))
      continue;
    if (!reader || unit->path == path ||
        (reader->unit->path != path && unit->language < reader->unit->language))
      reader = parsed;
  }
  if (reader && reader->failure)
    PUSH(arena, errors,
         incomplete_unit_finding(arena, path,
                                 arena_printf(arena, "this file was not analysed: %s", reader->failure)));
  else if (reader && reader->facts && !is_companion && !reader->unit->is_guessed &&
           analysis->project->toolkit.root && !missing_include_in(reader->facts))
    add_errors(arena, analysis, reader->facts, path, &errors);
  return errors;
}
