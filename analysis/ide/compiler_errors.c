#include "analysis/ide/compiler_errors.h"

#include "analysis/ide/missing.h"
#include "analysis/verdict.h"

enum { MOST_ERRORS = 100 };

static const Rule compiler_error = {.name = "compiler-error"};

static Finding *error_for(Arena *arena, const Problem *problem, const char *meant) {
  Finding *error = NEW(arena, Finding);
  *error = (Finding){.rule = &compiler_error,
                     .severity = SEVERITY_ERROR,
                     .span = problem->span,
                     .message = meant ? arena_printf(arena, "%s; did you mean '%s'?", problem->message, meant)
                                      : problem->message};
  EACH (note, problem->notes)
    if (note.span.path)
      PUSH(arena, error->notes, (Note){note.span, note.message});
  return error;
}

static Findings errors_in(Arena *arena, const Analysis *analysis, const ParsedUnit *reader, Path path) {
  const Excuses *excuses = excuses_for(arena, analysis, reader, path);
  Finding *missing = what_is_missing(arena, analysis, reader->facts, excuses, path);
  Suppressions suppressions = {.arena = arena, .sources = analysis->sources};
  Findings errors = {0};
  if (missing && !is_silenced(&suppressions, missing))
    PUSH(arena, errors, missing);
  EACH_REF (problem, reader->facts->problems)
    if (problem->span.path == path && !problem->is_dialect && errors.count < MOST_ERRORS &&
        !is_excused(excuses, problem) && !analysis_explains(analysis, problem) &&
        !is_suppressed(&suppressions, problem->span, compiler_error.name))
      PUSH(arena, errors, error_for(arena, problem, likely_meant(excuses, problem)));
  return errors;
}

static const ParsedUnit *best_reader(const Analysis *analysis, Path path) {
  const ParsedUnit *reader = NULL;
  EACH (parsed, analysis->units) {
    const Unit *unit = parsed->unit;
    if (parsed->is_stale || unit->variant_of ||
        !(unit->path == path || (parsed->facts && facts_file(parsed->facts, path))))
      continue;
    if (!reader || unit->path == path ||
        (reader->unit->path != path && unit->language < reader->unit->language))
      reader = parsed;
  }
  return reader;
}

Findings compiler_errors(Arena *arena, const Analysis *analysis, Path path, bool is_companion) {
  const ParsedUnit *reader = best_reader(analysis, path);
  Findings errors = {0};
  if (reader && reader->failure)
    PUSH(arena, errors,
         incomplete_unit_finding(arena, path,
                                 arena_printf(arena, "this file was not analysed: %s", reader->failure)));
  else if (reader && reader->facts && !is_companion)
    errors = errors_in(arena, analysis, reader, path);
  return errors;
}
