#include "server/cli/since.h"

#include "analysis/project/load.h"
#include "analysis/project/walk.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/strings.h"
#include "server/cli/git.h"

/* Sources and build files include files of any name. */
enum { LARGEST_OTHER_FILE = 1 << 20 };

typedef struct {
  Session *session;
  Paths laid;
  Error *error;
} View;

static bool may_matter(const Project *project, ChangedFile file) {
  if (file_resolve(file.path) != file.path)
    return false;
  if (file.path == project->database)
    return file.blob != NULL;
  return is_project_file(path_name(file.path)) ||
         (file.blob && file_info(file.path).size <= LARGEST_OTHER_FILE);
}

static bool lay_over(View *view, ChangedFile file) {
  Arena scratch = {0};
  Buffer text = {0};
  bool is_read = git_read(&scratch, file, &text, view->error);
  const char *encoding = marked_encoding(text.bytes, text.length);
  if (encoding)
    transcode(&text, encoding, "UTF-8");
  workspace_set_buffer(view->session->workspace, file.path, text.bytes, text.length);
  PUSH(view->session->arena, view->laid, file.path);
  buffer_release(&text);
  arena_release(&scratch);
  return is_read;
}

/* With no commit, the working tree shows again. */
static bool lay_commit_over(View *view, const char *commit) {
  Session *session = view->session;
  const Project *project = workspace_project(session->workspace);
  EACH (path, view->laid)
    workspace_drop_buffer(session->workspace, path);
  view->laid = (Paths){0};
  Changes changes = {0};
  if (commit && !git_changes(session->arena, project->root, commit, &changes, view->error))
    return false;
  EACH (folder, changes.unread_submodules)
    say(session->arena,
        "cudalens: warning: the submodule %s lacks the commit that it was at, so its changes count as old; "
        "run "
        "'git fetch --unshallow' in it",
        path_display(project->root, folder));
  EACH (file, changes.files)
    if (may_matter(project, file) && !lay_over(view, file))
      return false;
  return true;
}

/* A source that is gone was a unit, unless another file included it. */
static const Analysis *analyse(View *view, const Settings *settings) {
  Workspace *workspace = view->session->workspace;
  if (!workspace_reload(workspace, settings, view->error))
    return NULL;
  session_analysis(view->session);
  EACH (path, view->laid)
    if (!file_exists(path) && (is_cuda_source(path) || is_host_source(path)) &&
        !workspace_reads(workspace, path))
      workspace_add_source(workspace, path, true);
  return session_analysis(view->session);
}

static Settings without_database(const Session *session) {
  Settings settings = session->options->settings;
  settings.compile_commands = "none";
  return settings;
}

/* A key for each unit that the build files describe, with its options and its target. */
static Map described_units(Session *session) {
  Settings settings = without_database(session);
  Project *project = project_load(workspace_project(session->workspace)->root, false, &settings,
                                  rule_names(session->arena), workspace_sources(session->workspace), NULL);
  Units units = project ? project->units : (Units){0};
  Map keys = {0};
  EACH (unit, units)
    if (unit->described_at.source)
      map_add(session->arena, &keys, hash_combine(unit_hash(unit, NULL), hash_string(unit->target)));
  project_free(project);
  return keys;
}

static bool lacks_any(const Map *keys, const Map *wanted) {
  MAP_EACH (entry, wanted)
    if (!map_get(keys, entry->key))
      return true;
  return false;
}

/* The database is today's, so it gave the old sources today's options. The build files' text has both. */
static bool blame_build_files(View *view, Revisions revisions, Baseline *baseline) {
  Arena *arena = view->session->arena;
  Settings settings = without_database(view->session);
  const Analysis *analysis = lay_commit_over(view, revisions.before) ? analyse(view, &settings) : NULL;
  if (!analysis)
    return false;
  Baseline described = baseline_of(arena, analysis);
  analysis = lay_commit_over(view, revisions.after) ? analyse(view, &settings) : NULL;
  if (analysis)
    baseline_forget(arena, baseline, analysis, new_findings(arena, &described, analysis));
  return analysis != NULL;
}

bool baseline_since(Session *session, Baseline *baseline, Error *error) {
  const Options *options = session->options;
  View view = {.session = session, .error = error};
  Revisions revisions;
  if (!git_resolve(session->arena, workspace_project(session->workspace)->root, options->since, &revisions,
                   error))
    return false;
  if (revisions.after && (options->fixes || options->shows_diff))
    return fail(error, "fixes are for the working tree; check out the end of '%s' first", options->since);
  const Analysis *old = lay_commit_over(&view, revisions.before) ? analyse(&view, NULL) : NULL;
  if (!old)
    return false;
  *baseline = baseline_of(session->arena, old);
  Map old_units = old->project->database && view.laid.count ? described_units(session) : (Map){0};
  if (!lay_commit_over(&view, revisions.after))
    return false;
  Map units = old_units.count ? described_units(session) : (Map){0};
  return (!lacks_any(&units, &old_units) || blame_build_files(&view, revisions, baseline)) &&
         analyse(&view, &options->settings);
}
