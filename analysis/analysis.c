#include "analysis/analysis.h"
#include "analysis/link/linker.h"

#include "analysis/findings/silence.h"
#include "analysis/half_typed.h"
#include "analysis/rules/hints/unused_suppression.h"
#include "analysis/verdict.h"

typedef struct CheckedProgram {
  Arena arena;
  Hash key; /* of all that went into it */
  const Program *program;
  Findings found, shown;
  const Silence *silence;
  bool looks_elsewhere; /* a rule asked about other programs, so any change outdates it */
} CheckedProgram;

static void run_rules(Check *check, bool claims_absence) {
  EACH (rule, all_rules)
    if (rule->claims_absence == claims_absence) {
      check->rule = rule;
      rule->check(check);
    }
}

/* Of two findings that differ only in this, the plain one is kept. */
static void name_architecture(Check *check, const Unit *variant) {
  Architectures built =
      unit_architectures(&check->scratch, variant, toolkit_version_in_use(&check->project->toolkit));
  EACH (finding, check->findings)
    finding->message =
        arena_printf(check->arena, "%s (for sm_%u)", finding->message, built.items[variant->variant].number);
}

/* `previous` is the same group before the change, or NULL. The facts that it points to may be gone. */
static CheckedProgram *check_group(Analysis *analysis, const Group *group, Hash key, const DecodedRuns *runs,
                                   const CheckedProgram *previous) {
  CheckedProgram *checked = checked_calloc(sizeof *checked);
  Arena *arena = &checked->arena;
  Program *program = program_link(arena, group, &analysis->digests);
  program->flow = flow_open(arena, program, runs, previous ? previous->program->flow : NULL);
  Check check = {.arena = arena,
                 .project = analysis->project,
                 .sources = analysis->sources,
                 .program = program,
                 .units = analysis->units,
                 .groups = analysis->grouping.groups,
                 .is_indexed = analysis->is_indexed};
  silence_begin(&check, previous ? previous->silence : NULL);
  run_rules(&check, false);
  if (analysis->is_indexed && check.program->is_whole)
    run_rules(&check, true);
  silence_end(&check);
  EACH (module, check.program->modules)
    drop_misread_findings(&check.findings, check.sources, module->facts);
  drop_yielding_findings(&check.findings);
  if (group->variant)
    name_architecture(&check, group->variant);
  arena_release(&check.scratch);
  checked->key = key;
  checked->program = check.program;
  checked->silence = check.silence;
  checked->found = check.findings;
  checked->shown = findings_to_show(arena, analysis->project, analysis->sources, check.findings);
  checked->looks_elsewhere = check.looks_elsewhere;
  return checked;
}

static void discard(CheckedProgram *checked) {
  arena_release(&checked->arena);
  free(checked);
}

static Hash key_of(const Analysis *analysis, const Group *group) {
  Hash key = hash_combine(hash_string(group->name), analysis->is_indexed);
  EACH (parsed, group->units)
    key = hash_combine(key, parsed->version * 2 + !map_get(&group->doubtful, POINTER_KEY(parsed)));
  return key;
}

/* False if the groups are as they were. */
static bool regroup_if_needed(Analysis *analysis) {
  bool holds = analysis->grouping_arena.block != NULL;
  uint64_t seen = analysis->newest_version;
  EACH (parsed, analysis->units)
    if (parsed->version > seen) {
      holds = holds && grouping_holds(&analysis->grouping, parsed);
      analysis->newest_version =
          parsed->version > analysis->newest_version ? parsed->version : analysis->newest_version;
    }
  if (holds)
    return false;
  arena_release(&analysis->grouping_arena);
  analysis->grouping = group_units(&analysis->grouping_arena, analysis->project, analysis->units);
  return true;
}

static const char *why_incomplete(Arena *arena, const Analysis *analysis, const ParsedUnit *parsed);

/* Those whose programs may have findings that the rules could not show. */
static Map doubtful_units(Arena *arena, const Analysis *analysis) {
  Map doubtful = {0};
  EACH (group, analysis->grouping.groups) {
    bool has_doubt = false;
    EACH (parsed, group.units)
      has_doubt = has_doubt || parsed->is_stale || parsed->unit->stands_alone ||
                  why_incomplete(arena, analysis, parsed);
    EACH (parsed, group.units)
      if (has_doubt)
        map_add(arena, &doubtful, POINTER_KEY(parsed));
  }
  return doubtful;
}

static bool has_suppressions(const Analysis *analysis) {
  EACH (parsed, analysis->units)
    for (uint32_t i = 0; parsed->facts && i < parsed->facts->files.count; i++)
      if (parsed->facts->files.items[i].has_suppressions)
        return true;
  return false;
}

static void add_unused_suppressions(Analysis *analysis) {
  Check check = {.arena = &analysis->arena,
                 .project = analysis->project,
                 .sources = analysis->sources,
                 .units = analysis->units};
  Suppressions suppressions = {.arena = &check.scratch, .sources = analysis->sources};
  EACH (checked, analysis->checked)
    EACH (finding, checked->found)
      is_silenced(&suppressions, finding);
  Map doubtful = doubtful_units(&check.scratch, analysis);
  check_suppressions(&check, &suppressions, &doubtful);
  Findings shown = findings_to_show(check.arena, check.project, check.sources, check.findings);
  EACH (finding, shown)
    PUSH(check.arena, analysis->findings, finding);
  arena_release(&check.scratch);
}

void analysis_update(Analysis *analysis, const Project *project, Sources *sources, FlowSource *flows,
                     ParsedUnits units) {
  Analysis old = *analysis;
  *analysis = (Analysis){.project = project,
                         .sources = sources,
                         .is_indexed = true,
                         .digests = old.digests,
                         .grouping = old.grouping,
                         .grouping_arena = old.grouping_arena,
                         .newest_version = old.newest_version};
  Arena *arena = &analysis->arena;
  EACH (parsed, units) {
    PUSH(arena, analysis->units, parsed);
    analysis->is_indexed &= parsed->facts || parsed->failure;
  }
  bool is_regrouped = regroup_if_needed(analysis);
  Map reusable = {0}, reused = {0};
  EACH (checked, old.checked)
    if (!checked->looks_elsewhere)
      map_put(&old.arena, &reusable, checked->key, checked);
  EACH_REF (group, analysis->grouping.groups) {
    const char *failure = NULL;
    const DecodedRuns *runs = flows ? flows->find(flows, group, &failure) : NULL;
    Hash key = hash_combine(key_of(analysis, group), runs ? runs->serial : 0);
    if (failure)
      PUSH(arena, analysis->unfollowed, (IncompleteUnit){group->units.items[0]->unit->path, failure});
    CheckedProgram *checked = map_get(&reusable, key);
    if (!checked || !map_add(&old.arena, &reused, POINTER_KEY(checked)))
      checked = check_group(analysis, group, key, runs,
                            is_regrouped ? NULL : old.checked.items[analysis->checked.count]);
    PUSH(arena, analysis->checked, checked);
    if (!group->variant)
      PUSH(arena, analysis->programs, checked->program);
    EACH (finding, checked->shown)
      PUSH(arena, analysis->findings, finding);
  }
  if (analysis->is_indexed && has_suppressions(analysis))
    add_unused_suppressions(analysis);
  merge_findings(&analysis->findings);
  EACH (checked, old.checked)
    if (!map_get(&reused, POINTER_KEY(checked)))
      discard(checked);
  arena_release(&old.arena);
}

void analysis_release(Analysis *analysis) {
  EACH (checked, analysis->checked)
    discard(checked);
  digests_release(&analysis->digests);
  arena_release(&analysis->grouping_arena);
  arena_release(&analysis->arena);
  *analysis = (Analysis){0};
}

bool analysis_has_flow_findings(const Analysis *analysis, const Group *group) {
  EACH (finding, analysis->checked.items[group - analysis->grouping.groups.items]->shown)
    if (finding->has_witness)
      return true;
  return false;
}

bool analysis_explains(const Analysis *analysis, const Problem *problem) {
  EACH (checked, analysis->checked)
    if (findings_explain(checked->found, analysis->sources, problem))
      return true;
  return false;
}

static const char *why_incomplete(Arena *arena, const Analysis *analysis, const ParsedUnit *parsed) {
  if (!parsed->facts)
    return parsed->failure;
  /* A missing header is the cause of whatever else went wrong. */
  EACH (problem, parsed->facts->problems)
    if (problem.missing_include)
      return arena_printf(arena, "'%s' not found", problem.missing_include);
  EACH_REF (problem, parsed->facts->problems) {
    if (problem->is_dialect || analysis_explains(analysis, problem))
      continue;
    if (!problem->span.path)
      return problem->message;
    return arena_printf(arena, "%s: %s",
                        span_label(arena, analysis->sources, analysis->project->root, problem->span),
                        problem->message);
  }
  return NULL;
}

IncompleteUnits analysis_incomplete(Arena *arena, const Analysis *analysis) {
  IncompleteUnits incomplete = {0};
  Map told = {0};
  EACH (parsed, analysis->units) {
    const char *reason = why_incomplete(arena, analysis, parsed);
    if (reason && map_add(arena, &told, POINTER_KEY(parsed->unit->path)))
      PUSH(arena, incomplete, (IncompleteUnit){parsed->unit->path, reason});
  }
  EACH (unit, analysis->unfollowed)
    if (map_add(arena, &told, POINTER_KEY(unit.path)))
      PUSH(arena, incomplete, unit);
  return incomplete;
}
