#include "server/engine/entry.h"

#include "analysis/project/header_plan.h"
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

/* Takes over `facts`; with NULL, `failure` says why. */
static void settle(Entry *entry, Facts *facts, const char *failure) {
  facts_free((Facts *)entry->parsed.facts);
  error_release(&entry->failure);
  if (!facts)
    fail(&entry->failure, "%s", failure);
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
      if (dependency.path == path)
        return true;
  /* We do not know what a unit that failed includes. */
  return entry_reads(entry, path) ||
         (entry->parsed.failure && is_header(path) && !file_store_is_unsaved(&entry->workspace->files, path));
}

static bool describe_current_files(FileStore *files, const Facts *facts) {
  EACH (file, facts->files)
    if (file_store_hash(files, file.path) != file.hash)
      return false;
  EACH (dependency, facts->dependencies)
    if (file_store_hash(files, dependency.path) != dependency.hash)
      return false;
  return true;
}

bool entry_is_current(Entry *entry) {
  return entry->parsed.facts && describe_current_files(&entry->workspace->files, entry->parsed.facts);
}

Hash job_gate(const Job *job) {
  Hash gate = dialect_key(&job->unit);
  EACH (header, job->headers)
    gate = hash_combine(gate, hash_string(header));
  return job->cache_folder && (job->headers.count || job->unit.language == LANGUAGE_CUDA) ? gate : 0;
}

static void describe_job(Entry *entry, Arena *arena, Job *job) {
  Workspace *workspace = entry->workspace;
  Project *project = workspace->project;
  const Unit *unit = entry->parsed.unit;
  *job = (Job){.root = project->root,
               .resources = resource_folder(),
               .cache_folder = workspace->options.cache->folder,
               .toolkit = project->toolkit,
               .unit = *unit};
  /* An open file never waits for the shared headers, and parses quicker on fewer. */
  job->headers = entry->is_focused
                     ? exact_headers(project, arena, unit, source_text(&workspace->files.sources, unit->path))
                     : shared_headers(project, unit);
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
}

static bool has_changed_since_start(Entry *entry, Path path, Hash parsed_hash) {
  FileStore *files = &entry->workspace->files;
  return file_store_hash(files, path) != parsed_hash &&
         file_store_changed_at(files, path) > entry->started_at;
}

static bool is_outdated(Entry *entry) {
  const Facts *facts = entry->parsed.facts;
  if (!facts)
    return has_changed_since_start(entry, entry->parsed.unit->path, 0);
  EACH (file, facts->files)
    if (has_changed_since_start(entry, file.path, file.hash))
      return true;
  EACH (dependency, facts->dependencies)
    if (has_changed_since_start(entry, dependency.path, dependency.hash))
      return true;
  return false;
}

static bool rests_on_unsaved_text(Entry *entry) {
  FileStore *files = &entry->workspace->files;
  EACH (path, files->buffered)
    if (entry_rests_on(entry, path) && file_store_is_unsaved(files, path))
      return true;
  return false;
}

static void finish(Task *task, Bytes result, const char *failure) {
  Entry *entry = (Entry *)task;
  Workspace *workspace = entry->workspace;
  entry->is_running = false;
  settle(entry, failure ? NULL : facts_decode(result.bytes, result.length, workspace->project->root),
         failure ? failure : "the parser's answer was damaged");
  if (is_outdated(entry)) {
    entry_renew(entry, false);
  } else if (entry->parsed.facts && !rests_on_unsaved_text(entry)) {
    cache_store(workspace->options.cache, workspace->project, entry->parsed.unit, result);
    workspace->has_stored = true;
  }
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
  bool is_sound = file_store_has_buffer(files, path) || file_read_bytes(path, &contents, error);
  if (contents.bytes && text_is_utf16(&(Text){.bytes = contents.bytes}))
    is_sound = fail(error, "it is saved as UTF-16, which compilers cannot read; save it as UTF-8");
  buffer_release(&contents);
  file_store_hash(files, path); /* so that the store notices when it changes */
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
  if (cached && describe_current_files(&workspace->files, cached)) {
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

Entry *entry_create(Workspace *workspace, const Unit *unit) {
  Entry *entry = checked_calloc(sizeof *entry);
  *entry = (Entry){
      .task = {.prepare = prepare, .finish = finish}, .workspace = workspace, .parsed = {.unit = unit}};
  advance_version(entry);
  return entry;
}

void entry_free(Entry *entry) {
  pool_cancel(entry->workspace->pool, &entry->task);
  set_pending(entry, false);
  facts_free((Facts *)entry->parsed.facts);
  error_release(&entry->failure);
  free(entry);
}
