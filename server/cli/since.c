#include "server/cli/since.h"

#include "analysis/project/walk.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/process.h"
#include "base/strings.h"

/* A repository's settings can name a program as its monitor, which we must not run. */
#define GIT(session, output, ...)                                                                            \
  process_run(                                                                                               \
      workspace_project((session)->workspace)->root,                                                         \
      (const char *const[]){"git", "--no-optional-locks", "-c", "core.fsmonitor=false", __VA_ARGS__, NULL},  \
      output)

static const char *find_commit(Session *session, Error *error) {
  const char *revision = session->options->since;
  Buffer shallow = {0}, commit = {0};
  int status = GIT(session, &shallow, "rev-parse", "--is-shallow-repository");
  if (status)
    fail(error,
         status < 0 ? "--since needs git, which could not be run"
                    : "--since needs a git repository, and git finds none that it may read at %s",
         workspace_project(session->workspace)->root);
  else if (!GIT(session, &commit, "rev-parse", "--verify", "--quiet", "--end-of-options",
                arena_printf(session->arena, "%s^{commit}", revision)))
    commit.bytes[strcspn(commit.bytes, "\n")] = '\0';
  else if (starts_with(shallow.bytes, "true"))
    fail(error,
         "this shallow clone lacks '%s'; fetch it with 'git fetch --unshallow', or set fetch-depth: 0 in CI",
         revision);
  else
    fail(error, "git knows no revision '%s'", revision);
  buffer_release(&shallow);
  const char *name = buffer_finish(&commit, session->arena);
  return error->message ? NULL : name;
}

static bool lay_over(Session *session, const char *commit, const char *name, bool is_added, Paths *laid) {
  if (!is_project_file(path_name(name)))
    return true;
  Buffer text = {0};
  Path path = path_intern(path_join(session->arena, workspace_project(session->workspace)->root, name));
  bool is_read = is_added || !GIT(session, &text, "cat-file", "blob",
                                  arena_printf(session->arena, "%s:./%s", commit, name));
  const char *encoding = marked_encoding(text.bytes, text.length);
  if (encoding)
    transcode(&text, encoding, "UTF-8");
  if (is_read && file_resolve(path) == path) {
    workspace_set_buffer(session->workspace, path, text.bytes, text.length);
    PUSH(session->arena, *laid, path);
  }
  buffer_release(&text);
  return is_read;
}

static bool lay_revision_over(Session *session, const char *commit, Paths *laid, Error *error) {
  Buffer changes = {0}, untracked = {0};
  bool is_sound = !GIT(session, &changes, "diff-index", "-z", "--name-status", "--no-renames", "--relative",
                       "--ignore-submodules", commit, "--") &&
                  !GIT(session, &untracked, "ls-files", "-z", "--others", "--exclude-standard");
  for (const char *name = untracked.bytes; is_sound && name < untracked.bytes + untracked.length;
       name += strlen(name) + 1)
    lay_over(session, commit, name, true, laid);
  for (const char *status = changes.bytes; is_sound && status < changes.bytes + changes.length;) {
    const char *name = status + strlen(status) + 1;
    is_sound = lay_over(session, commit, name, *status == 'A', laid);
    status = name + strlen(name) + 1;
  }
  buffer_release(&changes);
  buffer_release(&untracked);
  return is_sound || fail(error, "git could not read the files of '%s'", session->options->since);
}

static OldFinding describe(Sources *sources, const Finding *finding) {
  const Text *text = source_text(sources, finding->span.path);
  uint32_t line = text_line_of(text, finding->span.begin);
  Hash words = 0;
  for (uint32_t at = text_line_start(text, line); at < text_line_end(text, line); at++)
    if (!strchr(" \t", text->bytes[at]))
      words = hash_combine(words, (uint8_t)text->bytes[at]);
  return (OldFinding){finding->rule, finding->span.path, hash_string(finding->symbol), words};
}

/* A source that is gone was a unit, unless another file included it. */
static void revive_units(Session *session, Paths laid) {
  session_analysis(session);
  EACH (path, laid)
    if (!file_exists(path) && (is_cuda_source(path) || is_host_source(path)) &&
        !workspace_reads(session->workspace, path))
      workspace_add_source(session->workspace, path, true);
}

bool baseline_read(Session *session, Baseline *baseline, Error *error) {
  const char *commit = find_commit(session, error);
  Paths laid = {0};
  if (!commit || !lay_revision_over(session, commit, &laid, error) ||
      !workspace_reload(session->workspace, NULL, error))
    return false;
  revive_units(session, laid);
  const Analysis *analysis = session_analysis(session);
  EACH (finding, analysis->findings) {
    PUSH(session->arena, *baseline, describe(analysis->sources, finding));
    if (!file_exists(finding->span.path))
      LAST(*baseline).path = NULL;
  }
  EACH (path, laid)
    workspace_drop_buffer(session->workspace, path);
  return workspace_reload(session->workspace, NULL, error);
}

Findings new_findings(Arena *arena, const Baseline *baseline, const Analysis *analysis) {
  Findings left = analysis->findings;
  bool *is_matched = NEW_ARRAY(arena, bool, baseline->count);
  /* First those whose line reads as it did, then those whose line was edited. */
  for (int needs_same_line = 1; baseline->count && needs_same_line >= 0; needs_same_line--) {
    Findings unmatched = {0};
    EACH (finding, left) {
      OldFinding now = describe(analysis->sources, finding);
      uint32_t i = 0;
      for (const OldFinding *old = baseline->items; i < baseline->count; i++, old++)
        if (!is_matched[i] && old->rule == now.rule && old->symbol == now.symbol &&
            (!old->path || old->path == now.path) && (!needs_same_line || old->line == now.line))
          break;
      if (i < baseline->count)
        is_matched[i] = true;
      else
        PUSH(arena, unmatched, finding);
    }
    left = unmatched;
  }
  return left;
}
