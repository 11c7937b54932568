#include "analysis/analysis.h"

#include "analysis/verdict.h"

static void run_rules(Check *check, bool claims_absence) {
  EACH (rule, all_rules)
    if (rule->claims_absence == claims_absence) {
      check->rule = rule;
      rule->check(check);
    }
}

static void check_program(Analysis *analysis, const Program *program) {
  Check check = {.arena = &analysis->arena,
                 .project = analysis->project,
                 .sources = analysis->sources,
                 .program = program,
                 .units = analysis->units,
                 .groups = analysis->groups,
                 .is_indexed = analysis->is_indexed};
  run_rules(&check, false);
  if (analysis->is_indexed)
    run_rules(&check, true);
  EACH (finding, check.findings)
    PUSH(&analysis->arena, analysis->unfiltered, finding);
}

bool analysis_explains(const Analysis *analysis, const Problem *problem) {
  return findings_explain(analysis->unfiltered, analysis->sources, problem);
}

void analysis_update(Analysis *analysis, const Project *project, Sources *sources, ParsedUnits units) {
  analysis_release(analysis);
  Arena *arena = &analysis->arena;
  analysis->project = project;
  analysis->sources = sources;
  analysis->is_indexed = true;
  EACH (unit, units) {
    PUSH(arena, analysis->units, unit);
    analysis->is_indexed &= unit->facts || unit->failure;
  }
  analysis->groups = group_units(arena, project, analysis->units);
  EACH_REF (group, analysis->groups) {
    PUSH(arena, analysis->programs, program_link(arena, group));
    check_program(analysis, LAST(analysis->programs));
  }
  analysis->findings = findings_to_show(arena, project, sources, analysis->unfiltered);
  EACH (unit, units) {
    const char *reason = why_incomplete(arena, project, sources, analysis->unfiltered, unit);
    if (reason)
      PUSH(arena, analysis->incomplete, (IncompleteUnit){unit->unit->path, reason});
  }
}

void analysis_release(Analysis *analysis) {
  arena_release(&analysis->arena);
  *analysis = (Analysis){0};
}
