#include "server/cli/session.h"

#include "analysis/project/root.h"
#include "base/file.h"
#include "base/strings.h"
#include "protocol/report/terminal.h"
#include "server/engine/installation.h"

#include <errno.h>

enum { QUIET_MILLISECONDS = 500, BAR_WIDTH = 24 };

static bool is_terminal(FILE *stream) {
  return uv_guess_handle(fileno(stream)) == UV_TTY && !string_equal(getenv("TERM"), "dumb");
}

bool has_colour(FILE *stream) {
  const char *refusal = getenv("NO_COLOR");
  return is_terminal(stream) && !(refusal && *refusal);
}

void say(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fprintf(stderr, "%s\n", terminal_line(arena, arena_vprintf(arena, format, arguments)));
  va_end(arguments);
}

static void on_signal(uv_signal_t *watcher, int signal_number) {
  ((Session *)watcher->data)->signal_number = signal_number;
}

/* The first is put off until workers and temporary files are gone; a second ends the process at once. */
static void watch_signals(Session *session) {
  for (size_t i = 0; i < COUNT_OF(session->interruptions); i++) {
    uv_signal_init(uv_default_loop(), &session->interruptions[i]);
    session->interruptions[i].data = session;
    uv_signal_start_oneshot(&session->interruptions[i], on_signal, i ? SIGTERM : SIGINT);
  }
}

void session_heed_signals(Session *session) {
  uv_run(uv_default_loop(), UV_RUN_NOWAIT);
  if (session->signal_number)
    session_close(session);
}

bool session_open(Session *session, Strings paths, Error *error) {
  EACH (path, paths) {
    if (file_info(path).kind == FILE_MISSING)
      return fail(error, "%s: no such file or folder", path);
    PUSH(session->arena, session->paths, file_resolve(path));
  }
  Path here = file_resolve(".");
  watch_signals(session);
  session->cache = cache_open(session->options->cache_folder);
  session->pool = pool_create(uv_default_loop(), session->options->workers);
  WorkspaceOptions options = {.root = project_find_root(paths.count ? session->paths.items[0] : here, here),
                              .overrides = &session->options->settings,
                              .cache = &session->cache};
  session->workspace = workspace_open(session->pool, options, error);
  if (!session->workspace)
    return false;
  const Project *project = workspace_project(session->workspace);
  EACH (path, session->paths)
    if (!project_contains(project, path))
      return fail(error, "%s lies outside the workspace %s; check it on its own", path, project->root);
  if (session->options->command != COMMAND_DOCTOR)
    EACH (warning, project->warnings)
      say(session->arena, "cudalens: warning: %s", warning);
  return true;
}

static void end_by_signal(int signal_number) {
  enum { SHELLS_OFFSET = 128 };
  raise(signal_number);
  /* The first process of a container is not ended by that. */
  _Exit(SHELLS_OFFSET + signal_number);
}

void session_close(Session *session) {
  costs_close(session->costs);
  workspace_close(session->workspace);
  if (!session->pool)
    return;
  pool_close(session->pool);
  uv_run(uv_default_loop(), UV_RUN_NOWAIT);
  for (size_t i = 0; i < COUNT_OF(session->interruptions); i++)
    uv_unref((uv_handle_t *)&session->interruptions[i]);
  uv_run(uv_default_loop(), UV_RUN_DEFAULT);
  cache_close(&session->cache);
  for (size_t i = 0; i < COUNT_OF(session->interruptions); i++)
    uv_close((uv_handle_t *)&session->interruptions[i], NULL);
  uv_run(uv_default_loop(), UV_RUN_DEFAULT);
  if (session->signal_number)
    end_by_signal(session->signal_number);
}

void session_wait(Session *session) {
  uv_run(uv_default_loop(), UV_RUN_ONCE);
  if (session->signal_number)
    session_close(session);
}

void session_show_progress(Session *session, const char *activity, Progress progress) {
  if (progress.done == progress.total && session->shows_bar)
    fputs("\r\033[K", stderr);
  session->shows_bar = progress.done < progress.total && is_terminal(stderr);
  if (session->shows_bar)
    fprintf(stderr, "\r%s %s %u/%u", activity,
            terminal_bar(session->arena, progress.done, progress.total, BAR_WIDTH), progress.done,
            progress.total);
}

const Analysis *session_analysis(Session *session) {
  uint64_t start = uv_now(uv_default_loop());
  while (!workspace_is_done(session->workspace)) {
    if (uv_now(uv_default_loop()) - start > QUIET_MILLISECONDS)
      session_show_progress(session, "Analysing", workspace_progress(session->workspace));
    session_wait(session);
  }
  session_show_progress(session, "", (Progress){0});
  return workspace_analysis(session->workspace);
}

bool session_covers(const Session *session, Path path) {
  EACH (chosen, session->paths)
    if (path_inside(chosen, path) || chosen == workspace_project(session->workspace)->root)
      return true;
  return !session->paths.count;
}

bool session_has_cuda(const Session *session, Error *error) {
  const Project *project = workspace_project(session->workspace);
  if (!project->units.count)
    return fail(error, "no CUDA source in %s", project->root);
  return file_exists(worker_program()) ||
         fail(error, "%s is missing; install cudalens again", worker_program());
}

bool session_has_parsed(Session *session, Error *error) {
  const Analysis *analysis = session_analysis(session);
  const ParsedUnit *failed = NULL;
  bool names_a_unit = false;
  EACH (parsed, analysis->units)
    names_a_unit |= session_covers(session, parsed->unit->path);
  EACH (parsed, analysis->units) {
    if (names_a_unit && !session_covers(session, parsed->unit->path))
      continue;
    if (parsed->facts)
      return true;
    failed = failed ? failed : parsed;
  }
  return !failed || fail(error, "no unit could be parsed, so nothing was checked; %s: %s",
                         path_display(analysis->project->root, failed->unit->path), failed->failure);
}

bool flush_output(Buffer *output, Error *error) {
  bool is_written = !output->length || (fwrite(output->bytes, 1, output->length, stdout) == output->length &&
                                        fflush(stdout) == 0);
  int cause = errno;
  buffer_release(output);
  return is_written || cause == EPIPE || fail(error, "cannot write the output: %s", strerror(cause));
}
