#include "server/engine/entry.h"

#include "analysis/facts/removed.h"
#include "analysis/project/guess.h"
#include "analysis/project/header_plan.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/strings.h"
#include "server/engine/installation.h"

static void advance_version(Entry *entry) {
  static uint64_t last_version;
  entry->parsed.version = ++last_version;
  entry->workspace->is_linked = false;
}

static void set_pending(Entry *entry, bool is_pending) {
  entry->workspace->pending += (uint32_t)(is_pending - entry->is_pending);
  entry->is_pending = entry->parsed.is_stale = is_pending;
  advance_version(entry);
}

/* The store notices changes only to files that it has been asked about. */
static void watch_likely_files(Entry *entry) {
  Arena scratch = {0};
  Paths paths = project_unit_files(&scratch, entry->workspace->project, entry->parsed.unit);
  EACH (path, paths)
    file_store_hash(&entry->workspace->files, path);
  arena_release(&scratch);
}

/* Takes over `facts`; with NULL, `failure` says why. */
static void settle(Entry *entry, Facts *facts, const char *failure) {
  facts_free((Facts *)entry->parsed.facts);
  error_release(&entry->failure);
  if (!facts) {
    fail(&entry->failure, "%s", failure);
    watch_likely_files(entry);
  }
  entry->parsed.facts = facts;
  entry->parsed.failure = entry->failure.message;
  set_pending(entry, false);
}

bool entry_reads(const Entry *entry, Path path) {
  return entry->parsed.unit->path == path || (entry->parsed.facts && facts_file(entry->parsed.facts, path));
}

bool entry_rests_on(const Entry *entry, Path path) {
  if (entry->parsed.facts)
    EACH (dependency, entry->parsed.facts->dependencies)
      if (dependency.path == path && dependency.kind == DEPENDS_ON_PATH)
        return true;
  if (entry_reads(entry, path))
    return true;
  /* We do not know what a unit that failed includes, but typing elsewhere must not have it tried again. */
  Workspace *workspace = entry->workspace;
  return entry->parsed.failure && is_header(path) &&
         (!file_store_is_unsaved(&workspace->files, path) ||
          project_unit_may_read(workspace->project, entry->parsed.unit, path));
}

bool entry_is_current(Entry *entry) {
  return entry->parsed.facts && file_store_matches(&entry->workspace->files, entry->parsed.facts);
}

static void describe_job(Entry *entry, Arena *arena, Job *job) {
  Workspace *workspace = entry->workspace;
  Project *project = workspace->project;
  const Unit *unit = entry->parsed.unit;
  *job = (Job){.root = project->root,
               .resources = resource_folder(),
               .cache_folder = workspace->options.cache->headers_folder,
               .library_changes = library_changes(),
               .is_written_for_windows = entry->parsed.facts && entry->parsed.facts->is_written_for_windows,
               .legacy_headers =
                   entry->parsed.facts ? legacy_headers_in_use(arena, entry->parsed.facts) : (Strings){0},
               .preambles = entry->is_focused ? PREAMBLES_USE : PREAMBLES_SHARE,
               .typed_file = workspace->typed_file,
               .extractor = workspace->options.cache->identity,
               .toolkit = project->toolkit,
               .twins = project->twins,
               .unit = *unit};
  plan_headers(project, arena, unit,
               entry->is_focused ? source_text(&workspace->files.sources, unit->path) : NULL, job);
}

void entry_fill_job(Entry *entry, Arena *arena, Job *job) {
  describe_job(entry, arena, job);
  file_store_add_buffers(&entry->workspace->files, arena, job);
}

static void prepare(Task *task, Arena *arena, Job *job) {
  Entry *entry = (Entry *)task;
  entry->is_running = true;
  entry_fill_job(entry, arena, job);
  entry->started_at = entry->workspace->files.clock;
  entry->headers_folder = job->cache_folder;
}

/* Whatever the parse saw otherwise than we did is looked at again. If that settles nothing twice in a row, as
 * with a FIFO, the facts stay, but out of the cache. */
static bool must_parse_again(Entry *entry) {
  FileStore *files = &entry->workspace->files;
  bool was_second_try = entry->is_second_try;
  entry->is_second_try = false;
  if (!entry->parsed.facts)
    return file_store_changed_at(files, entry->parsed.unit->path) > entry->started_at;
  if (entry_is_current(entry))
    return false;
  file_store_recheck_mismatches(files, entry->parsed.facts);
  entry->is_second_try = !entry_is_current(entry) && (!was_second_try || files->clock > entry->started_at);
  return entry->is_second_try;
}

static bool rests_on_unsaved_text(Entry *entry) {
  FileStore *files = &entry->workspace->files;
  EACH (path, files->buffered)
    if (entry_rests_on(entry, path) && file_store_is_unsaved(files, path))
      return true;
  return false;
}

static Entry *prepared_entry(Task *preparation) {
  return (Entry *)((char *)preparation - offsetof(Entry, preparation));
}

static void describe_preparation(Task *task, Arena *arena, Job *job) {
  entry_fill_job(prepared_entry(task), arena, job);
  job->preambles = PREAMBLES_BUILD;
}

static void finish_preparation(Task *task, Bytes result, const char *failure) {
  Entry *entry = prepared_entry(task);
  entry->is_preparing = false;
  cache_trim(entry->workspace->options.cache);
}

static void prepare_for_edits(Entry *entry) {
  if (!entry->is_preparing && entry->parsed.facts && entry->workspace->options.follows_disk) {
    entry->is_preparing = true;
    entry->preparation = (Task){.prepare = describe_preparation, .finish = finish_preparation};
    pool_submit(entry->workspace->pool, &entry->preparation, PRIORITY_EARLY);
  }
}

static void submit(Entry *entry);

static void finish(Task *task, Bytes result, const char *failure) {
  Entry *entry = (Entry *)task;
  Workspace *workspace = entry->workspace;
  entry->is_running = false;
  if (task->has_crashed_precompiling) {
    cache_give_up_headers(workspace->options.cache, entry->headers_folder);
    submit(entry);
    return;
  }
  settle(entry, failure ? NULL : facts_decode(result.bytes, result.length, workspace->project->root),
         failure ? failure : "the parser's answer was damaged");
  if (task->is_unprepared)
    prepare_for_edits(entry);
  if (must_parse_again(entry)) {
    entry_renew(entry, false);
  } else if (entry_is_current(entry) && !rests_on_unsaved_text(entry)) {
    cache_store(workspace->options.cache, workspace->project, entry->parsed.unit, result);
    workspace->has_stored = true;
  }
  workspace->take_changes(workspace);
  if (!workspace->pending && workspace->has_stored) {
    workspace->has_stored = false;
    cache_trim(workspace->options.cache);
  }
  if (workspace->options.on_parsed)
    workspace->options.on_parsed(workspace->options.owner);
}

/* What clang would only stumble over. */
static bool is_readable(Entry *entry, Error *error) {
  FileStore *files = &entry->workspace->files;
  Path path = entry->parsed.unit->path;
  Buffer contents = {0};
  bool is_sound = file_store_has_buffer(files, path) || file_read(path, &contents, error);
  if (marked_encoding(contents.bytes, contents.length))
    is_sound = fail(error, "it starts with the byte order mark of UTF-16, but is not valid UTF-16");
  buffer_release(&contents);
  file_store_hash(files, path); /* so that a change during the parse is noticed */
  return is_sound;
}

static void submit(Entry *entry) {
  Workspace *workspace = entry->workspace;
  Arena scratch = {0};
  Job job;
  describe_job(entry, &scratch, &job);
  entry->task.gate = job_gate(&job);
  arena_release(&scratch);
  /* The first of each gate builds its precompiled header, which should not be left to the end. */
  bool is_first = map_add(&workspace->project->arena, &workspace->gates, entry->task.gate);
  set_pending(entry, true);
  pool_submit(workspace->pool, &entry->task,
              entry->is_focused ? PRIORITY_OPEN_FILE
              : is_first        ? PRIORITY_EARLY
                                : PRIORITY_BACKGROUND);
}

void entry_renew(Entry *entry, bool may_use_cache) {
  Workspace *workspace = entry->workspace;
  if (entry->is_running)
    return; /* `finish` will see that it is outdated */
  pool_cancel(workspace->pool, &entry->task);
  if (entry_is_current(entry)) {
    if (entry->is_pending)
      set_pending(entry, false);
    return;
  }
  Facts *cached =
      may_use_cache ? cache_load(workspace->options.cache, workspace->project, entry->parsed.unit) : NULL;
  Error error = {0};
  if (cached && file_store_matches(&workspace->files, cached)) {
    settle(entry, cached, NULL);
    return;
  }
  facts_free(cached);
  if (is_readable(entry, &error))
    submit(entry);
  else
    settle(entry, NULL, error.message);
  error_release(&error);
}

static void abandon_parse(Entry *entry) {
  pool_cancel(entry->workspace->pool, &entry->task);
  entry->is_running = false;
}

void entry_outdate(Entry *entry, Path changed, bool may_use_cache) {
  if (file_store_changed_at(&entry->workspace->files, changed) > entry->started_at)
    abandon_parse(entry);
  entry_renew(entry, may_use_cache);
}

void entry_focus(Entry *entry) {
  entry->is_focused = true;
  if (entry->is_running && !pool_promote(entry->workspace->pool, &entry->task, PRIORITY_OPEN_FILE))
    abandon_parse(entry);
  if (!entry->parsed.failure || entry->is_pending)
    entry_renew(entry, true);
  if (!entry->is_pending)
    prepare_for_edits(entry);
}

Entry *entry_create(Workspace *workspace, const Unit *unit) {
  Entry *entry = checked_calloc(sizeof *entry);
  *entry = (Entry){.task = {.prepare = prepare, .finish = finish},
                   .workspace = workspace,
                   .parsed = {.unit = unit, .key = unit_hash(unit, workspace->project->root)}};
  advance_version(entry);
  return entry;
}

void entry_free(Entry *entry) {
  pool_cancel(entry->workspace->pool, &entry->preparation);
  pool_cancel(entry->workspace->pool, &entry->task);
  set_pending(entry, false);
  facts_free((Facts *)entry->parsed.facts);
  error_release(&entry->failure);
  arena_release(&entry->saved.arena);
  free(entry);
}
