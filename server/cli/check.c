#include "analysis/edits/apply.h"
#include "analysis/project/root.h"
#include "analysis/source/wording.h"
#include "base/file.h"
#include "base/rewrite.h"
#include "base/strings.h"
#include "protocol/report/report.h"
#include "server/cli/commands.h"
#include "server/cli/fixing.h"
#include "server/cli/kernels.h"
#include "server/cli/since.h"

#include <errno.h>

enum { INCOMPLETE_SHOWN = 10 };

static Findings those_asked_for(Session *session, Findings findings) {
  Findings wanted = {0};
  EACH (finding, findings)
    if (finding->severity >= session->options->least_severity && session_covers(session, finding->span.path))
      PUSH(session->arena, wanted, finding);
  return wanted;
}

static Findings findings_wanted(Session *session, const Baseline *baseline) {
  return those_asked_for(session, new_findings(session->arena, baseline, session_analysis(session)));
}

static Report make_report(Session *session, Findings findings) {
  const Analysis *analysis = session_analysis(session);
  Path root = analysis->project->root;
  Report report = {.arena = session->arena,
                   .root = root,
                   .repository = project_find_repository(root),
                   .sources = analysis->sources,
                   .findings = findings,
                   .has_colour = has_colour(stdout)};
  EACH (parsed, analysis->units)
    report.analysed += !parsed->unit->variant_of;
  IncompleteUnits incomplete = analysis_incomplete(session->arena, analysis);
  EACH (unit, incomplete)
    if (session_covers(session, unit.path))
      PUSH(session->arena, report.incomplete, unit);
  EACH (path, analysis->project->not_built)
    if (session_covers(session, path))
      PUSH(session->arena, report.not_built, path);
  return report;
}

static uint32_t count_failed(const Analysis *analysis) {
  uint32_t failed = 0;
  EACH (parsed, analysis->units)
    failed += !parsed->facts && !parsed->unit->variant_of;
  return failed;
}

static void summarise_findings(const Report *report, uint32_t failed, const char *since) {
  Arena *arena = report->arena;
  uint32_t counts[SEVERITY_ERROR + 1] = {0}, safe = 0, unsafe = 0;
  EACH (finding, report->findings) {
    counts[finding->severity]++;
    safe += preferred_fix(finding, false) != NULL;
    unsafe += !preferred_fix(finding, false) && preferred_fix(finding, true);
  }
  Strings parts = {0};
  for (Severity severity = SEVERITY_ERROR; severity > SEVERITY_OFF; severity--)
    if (counts[severity])
      PUSH(arena, parts,
           arena_printf(arena, "%u %s%s", counts[severity], severity_name(severity),
                        counts[severity] > 1 ? "s" : ""));
  say(arena, "Found %s%s%s in %s%s.",
      parts.count ? some_of(arena, parts, parts.count)
      : failed    ? "nothing"
                  : "no faults",
      since ? " new since " : "", since ? since : "",
      count_text(arena, report->analysed - failed, "unit", "units"),
      failed ? arena_printf(arena, ", but %u more could not be parsed", failed) : "");
  if (safe && unsafe)
    say(arena, "--fix would mend %u, and with --unsafe-fixes %u more.", safe, unsafe);
  else if (safe || unsafe)
    say(arena, "--fix%s would mend %u.", safe ? "" : " --unsafe-fixes", safe + unsafe);
}

/* They come first, since only they fail --strict. */
static IncompleteUnits newly_incomplete_first(const Report *report, const Baseline *baseline) {
  IncompleteUnits units = {0};
  for (int wants_old = 0; wants_old < 2; wants_old++)
    EACH (unit, report->incomplete)
      if (was_incomplete(baseline, report->sources, unit) == wants_old)
        PUSH(report->arena, units,
             (IncompleteUnit){unit.path, arena_printf(report->arena, "%s%s", unit.reason,
                                                      wants_old ? " (as before)" : "")});
  return units;
}

static void summarise_units(const Report *report, const Project *project, const Baseline *baseline) {
  Arena *arena = report->arena;
  if (!project->toolkit.root)
    say(arena, "No CUDA Toolkit is in use, so the embedded header stands in for it.");
  if (!project->database)
    say(arena, "No compile database is in use, so units and their options come from the build files, or are "
               "guessed.");
  if (report->not_built.count)
    say(arena, "Not built, and so not checked: %s that the database omits, such as %s.",
        count_text(arena, report->not_built.count, ".cu file", ".cu files"),
        path_display(report->root, report->not_built.items[0]));
  if (report->incomplete.count)
    say(arena, "%s incomplete, so faults may be missed:",
        count_text(arena, report->incomplete.count, "unit is", "units are"));
  IncompleteUnits units = newly_incomplete_first(report, baseline);
  for (uint32_t i = 0; i < units.count && i < INCOMPLETE_SHOWN; i++)
    say(arena, "  - %s: %s", path_display(report->root, units.items[i].path), units.items[i].reason);
  if (report->incomplete.count > INCOMPLETE_SHOWN)
    say(arena, "  and %u more, which 'cudalens doctor' lists", report->incomplete.count - INCOMPLETE_SHOWN);
}

static void append_step_summary(const Report *report) {
  const char *path = getenv("GITHUB_STEP_SUMMARY");
  if (!path || !*path)
    return;
  Buffer summary = {0};
  render_github_summary(&summary, report);
  FILE *file = fopen(path, "a");
  bool is_written = file && fputs(summary.bytes, file) >= 0;
  if (!file || fclose(file) != 0 || !is_written)
    say(report->arena, "cudalens: warning: cannot write the summary to %s: %s", path, strerror(errno));
  buffer_release(&summary);
}

static int status_of(const Report *report, const Baseline *baseline, bool is_strict) {
  EACH (finding, report->findings)
    if (finding->severity > SEVERITY_HINT)
      return STATUS_FINDINGS;
  EACH (unit, report->incomplete)
    if (is_strict && !was_incomplete(baseline, report->sources, unit))
      return STATUS_FINDINGS;
  return STATUS_CLEAN;
}

static bool mend(Session *session, const Baseline *baseline, Buffer *output, Error *error) {
  enum { MOST_ROUNDS = 20 };
  Mending mending = {.session = session};
  for (int round = 0; round < MOST_ROUNDS && mend_in_memory(&mending, findings_wanted(session, baseline));
       round++) {
  }
  if (session->options->shows_diff)
    mending_patch(&mending, output);
  else if (!mending_save(&mending, error))
    return false;
  say(session->arena, "%s %s in %s.", session->options->shows_diff ? "The patch mends" : "Mended",
      count_text(session->arena, mending.fixed, "finding", "findings"),
      count_text(session->arena, mending.files.count, "file", "files"));
  EACH (refusal, mending.refusals)
    say(session->arena, "cudalens: warning: a fix was left out: %s", refusal);
  if (mending.has_changed_build && !session->options->shows_diff)
    say(session->arena, "A CMake file changed: run CMake again, so that the compile database follows.");
  return true;
}

int run_check(Session *session, Buffer *output, Error *error) {
  static void (*const renderers[])(Buffer *, const Report *) = {render_text,   render_json,   render_sarif,
                                                                render_github, render_gitlab, render_rdjson};
  const Options *options = session->options;
  Baseline baseline = {0};
  if (!session_open(session, options->operands, error) || !session_has_cuda(session, error) ||
      (options->since && !baseline_since(session, &baseline, error)) ||
      (options->baseline && !baseline_load(session->arena, options->baseline,
                                           workspace_project(session->workspace)->root, &baseline, error)))
    return STATUS_FAILED;
  rewrite_clean_up(workspace_project(session->workspace)->root);
  if (options->shows_diff) {
    Report unmended = make_report(session, findings_wanted(session, &baseline));
    int status = status_of(&unmended, &baseline, options->is_strict);
    return session_has_parsed(session, error) && mend(session, &baseline, output, error) ? status
                                                                                         : STATUS_FAILED;
  }
  if (options->fixes && !mend(session, &baseline, output, error))
    return STATUS_FAILED;
  Findings findings = findings_wanted(session, &baseline);
  if (strings_contain(options->settings.select, "register-spill") &&
      !add_spill_findings(session, &findings, error))
    return STATUS_FAILED;
  Report report = make_report(session, those_asked_for(session, findings));
  renderers[options->format](output, &report);
  if (!flush_output(output, error))
    return STATUS_FAILED;
  if (options->format == FORMAT_GITHUB)
    append_step_summary(&report);
  bool has_parsed = session_has_parsed(session, error);
  if (has_parsed)
    summarise_findings(&report, count_failed(session_analysis(session)),
                       options->since ? options->since : options->baseline);
  summarise_units(&report, workspace_project(session->workspace), &baseline);
  return has_parsed ? status_of(&report, &baseline, options->is_strict) : STATUS_FAILED;
}
