#include "server/engine/workspace.h"

#include "server/engine/file_store.h"
#include "server/engine/installation.h"

typedef struct {
  Task task; /* first, so that callbacks can get back here */
  Workspace *workspace;
  ParsedUnit parsed;
  bool is_pending;
} Entry;

struct Workspace {
  uv_loop_t *loop;
  Pool *pool;
  WorkspaceOptions options;
  Arena arena;
  Settings overrides;
  Project *project;
  FileStore files;
  LIST(Entry *) entries;
  Analysis analysis;
  bool is_linked;
};

static void fill_job(Workspace *workspace, const Unit *unit, Arena *arena, Job *job) {
  *job = (Job){.root = workspace->project->root,
               .resources = resource_folder(),
               .cache_folder = workspace->options.cache_folder,
               .toolkit = workspace->project->toolkit,
               .unit = *unit};
  file_store_add_buffers(&workspace->files, arena, job);
}

static void prepare(Task *task, Arena *arena, Job *job) {
  Entry *entry = (Entry *)task;
  fill_job(entry->workspace, entry->parsed.unit, arena, job);
}

static void forget_facts(Entry *entry) {
  facts_free((Facts *)entry->parsed.facts);
  entry->parsed = (ParsedUnit){.unit = entry->parsed.unit};
}

static void finish(Task *task, Bytes result, const char *failure) {
  Entry *entry = (Entry *)task;
  Workspace *workspace = entry->workspace;
  forget_facts(entry);
  if (!failure)
    entry->parsed.facts = facts_decode(result.bytes, result.length, workspace->project->root);
  if (!entry->parsed.facts)
    entry->parsed.failure =
        arena_strdup(&workspace->arena, failure ? failure : "the parser's answer was damaged");
  entry->is_pending = false;
  workspace->is_linked = false;
  if (workspace->options.on_parsed)
    workspace->options.on_parsed(workspace->options.owner, workspace);
}

static void schedule(Entry *entry, Priority priority) {
  pool_cancel(entry->workspace->pool, &entry->task);
  entry->is_pending = true;
  pool_submit(entry->workspace->pool, &entry->task, priority);
}

static void add_unit(Workspace *workspace, const Unit *unit, Priority priority) {
  Entry *entry = NEW(&workspace->arena, Entry);
  *entry = (Entry){
      .task = {.prepare = prepare, .finish = finish}, .workspace = workspace, .parsed = {.unit = unit}};
  PUSH(&workspace->arena, workspace->entries, entry);
  schedule(entry, priority);
}

static void remove_units(Workspace *workspace) {
  EACH (entry, workspace->entries) {
    pool_cancel(workspace->pool, &entry->task);
    forget_facts(entry);
  }
  workspace->entries.count = 0;
}

static bool reads(const Entry *entry, Path path) {
  return entry->parsed.unit->path == path || (entry->parsed.facts && facts_file(entry->parsed.facts, path));
}

static bool is_current(Workspace *workspace, const SourceFile *file) {
  const Text *text = source_find(&workspace->files.sources, file->path);
  return text && text->hash == file->hash;
}

static void on_text_changed(Workspace *workspace, Path path) {
  bool is_read = false;
  workspace->is_linked = false;
  EACH (entry, workspace->entries) {
    if (!reads(entry, path))
      continue;
    if (entry->is_pending || !entry->parsed.facts ||
        !is_current(workspace, facts_file(entry->parsed.facts, path)))
      schedule(entry, is_read ? PRIORITY_BACKGROUND : PRIORITY_OPEN_FILE);
    is_read = true;
  }
  if (!is_read && file_store_has_buffer(&workspace->files, path))
    add_unit(workspace, project_guess_unit(workspace->project, path), PRIORITY_OPEN_FILE);
}

bool workspace_refresh(Workspace *workspace, const Settings *overrides, Error *error) {
  if (overrides) {
    workspace->overrides = (Settings){0};
    settings_override(&workspace->arena, &workspace->overrides, overrides);
  }
  Project *project =
      project_load(workspace->options.root, &workspace->overrides, rule_names(&workspace->arena), error);
  if (!project)
    return false;
  remove_units(workspace);
  project_free(workspace->project);
  workspace->project = project;
  workspace->is_linked = false;
  file_store_refresh(&workspace->files);
  EACH (unit, project->units)
    add_unit(workspace, unit, PRIORITY_BACKGROUND);
  return true;
}

Workspace *workspace_open(uv_loop_t *loop, Pool *pool, WorkspaceOptions options, Error *error) {
  Workspace *workspace = checked_calloc(sizeof *workspace);
  *workspace = (Workspace){.loop = loop, .pool = pool, .options = options};
  file_store_init(&workspace->files);
  if (workspace_refresh(workspace, options.overrides, error))
    return workspace;
  workspace_close(workspace);
  return NULL;
}

void workspace_close(Workspace *workspace) {
  if (!workspace)
    return;
  remove_units(workspace);
  analysis_release(&workspace->analysis);
  project_free(workspace->project);
  file_store_release(&workspace->files);
  arena_release(&workspace->arena);
  free(workspace);
}

void workspace_set_buffer(Workspace *workspace, Path path, const char *bytes, size_t length) {
  file_store_set_buffer(&workspace->files, path, bytes, length);
  on_text_changed(workspace, path);
}

void workspace_drop_buffer(Workspace *workspace, Path path) {
  file_store_drop_buffer(&workspace->files, path);
  on_text_changed(workspace, path);
}

Progress workspace_progress(const Workspace *workspace) {
  Progress progress = {.total = workspace->entries.count};
  EACH (entry, workspace->entries)
    progress.done += !entry->is_pending;
  return progress;
}

void workspace_wait(Workspace *workspace) {
  while (workspace_progress(workspace).done < workspace->entries.count)
    uv_run(workspace->loop, UV_RUN_ONCE);
}

bool workspace_is_settled(Workspace *workspace, Path path) {
  bool is_awaited = false;
  EACH (entry, workspace->entries) {
    if (reads(entry, path) && !entry->is_pending)
      return true;
    is_awaited |= reads(entry, path);
  }
  return !is_awaited;
}

const Analysis *workspace_analysis(Workspace *workspace) {
  if (!workspace->is_linked) {
    Arena scratch = {0};
    ParsedUnits units = {0};
    EACH (entry, workspace->entries)
      PUSH(&scratch, units, &entry->parsed);
    analysis_update(&workspace->analysis, workspace->project, &workspace->files.sources, units);
    arena_release(&scratch);
    workspace->is_linked = true;
  }
  return &workspace->analysis;
}

const Project *workspace_project(const Workspace *workspace) {
  return workspace->project;
}

Sources *workspace_sources(Workspace *workspace) {
  return &workspace->files.sources;
}

bool workspace_prepare_job(Workspace *workspace, Path path, Arena *arena, Job *job) {
  EACH (entry, workspace->entries)
    if (reads(entry, path)) {
      fill_job(workspace, entry->parsed.unit, arena, job);
      return true;
    }
  return false;
}
