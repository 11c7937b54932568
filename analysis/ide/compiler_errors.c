#include "analysis/ide/compiler_errors.h"

#include "analysis/ide/missing.h"
#include "analysis/verdict.h"
#include "base/strings.h"

enum { MOST_ERRORS = 100 };

static const Rule compiler_error = {.name = "compiler-error", .severity = SEVERITY_ERROR};
static const Rule compiler_warning = {.name = "compiler-warning", .severity = SEVERITY_WARNING};

static const char *replacement_title(Arena *arena, Sources *sources, Replacement replacement) {
  Span span = replacement.span;
  const char *old = trimmed(arena, text_slice(arena, source_text(sources, span.path), span.begin, span.end));
  const char *text = trimmed(arena, replacement.text);
  return !*old    ? arena_printf(arena, "Insert '%s'", text)
         : !*text ? arena_printf(arena, "Remove '%s'", old)
                  : arena_printf(arena, "Change '%s' to '%s'", old, text);
}

static void add_fix_it(Arena *arena, const Analysis *analysis, Finding *finding, FixIt fix_it,
                       const char *message) {
  Fix fix = {0};
  EACH (replacement, fix_it)
    fix_replace(arena, &fix, replacement.span, replacement.text);
  if (!fix_is_applicable(&fix, analysis->project->root))
    return;
  fix.title = fix_it.count == 1 ? replacement_title(arena, analysis->sources, fix_it.items[0])
                                : arena_printf(arena, "Fix: %s", message);
  PUSH(arena, finding->fixes, fix);
}

static Finding *finding_for(Arena *arena, const Analysis *analysis, const Rule *rule, const Problem *problem,
                            const char *meant) {
  Finding *finding = NEW(arena, Finding);
  *finding =
      (Finding){.rule = rule,
                .severity = rule->severity,
                .span = problem->span,
                .message = meant ? arena_printf(arena, "%s; did you mean '%s'?", problem->message, meant)
                                 : problem->message,
                .symbol = problem_is_unknown_name(problem) ? problem->name : NULL};
  add_fix_it(arena, analysis, finding, problem->fix_it, problem->message);
  EACH (note, problem->notes) {
    if (note.span.path)
      PUSH(arena, finding->notes, (Note){note.span, note.message});
    add_fix_it(arena, analysis, finding, note.fix_it, note.message);
  }
  return finding;
}

static Findings errors_in(Arena *arena, const Analysis *analysis, const ParsedUnit *reader, Path path) {
  Excuses *excuses = excuses_for(arena, analysis, reader, path);
  Finding *missing = what_is_missing(arena, analysis, reader->facts, excuses, path);
  Suppressions suppressions = {.arena = arena, .sources = analysis->sources};
  Findings errors = {0};
  if (missing && !is_silenced(&suppressions, missing))
    PUSH(arena, errors, missing);
  EACH_REF (problem, reader->facts->problems)
    if (problem->span.path == path && !problem->is_dialect && errors.count < MOST_ERRORS &&
        !is_excused(excuses, problem) && !analysis_explains(analysis, problem) &&
        !is_suppressed(&suppressions, problem->span, compiler_error.name))
      PUSH(arena, errors,
           finding_for(arena, analysis, &compiler_error, problem, likely_meant(excuses, problem)));
  EACH_REF (warning, reader->facts->warnings)
    if (warning->span.path == path && !warning->is_dialect && errors.count < MOST_ERRORS &&
        !is_warning_excused(excuses, warning) && !analysis_explains(analysis, warning) &&
        !is_suppressed(&suppressions, warning->span, compiler_warning.name))
      PUSH(arena, errors, finding_for(arena, analysis, &compiler_warning, warning, NULL));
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
