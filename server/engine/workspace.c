#include "server/engine/workspace.h"

#include "analysis/project/guess.h"
#include "analysis/project/load.h"
#include "base/strings.h"
#include "server/engine/entry.h"
#include "server/engine/following.h"
#include "server/engine/typing.h"

/* A header's own source file is the likeliest to be edited along with it. */
static Entry *best_reader(const Workspace *workspace, Path path) {
  Entry *best = NULL;
  int best_rank = 0;
  EACH (entry, workspace->entries) {
    if (!entry_reads(entry, path))
      continue;
    const Unit *unit = entry->parsed.unit;
    bool has_same_stem =
        strncmp(path_name(unit->path), path_name(path), strcspn(path_name(path), ".") + 1) == 0;
    int rank = 1 + 8 * (unit->path == path) + 4 * entry->is_focused + 2 * (unit->language == LANGUAGE_CUDA) +
               has_same_stem;
    if (rank > best_rank) {
      best = entry;
      best_rank = rank;
    }
  }
  return best;
}

static Hash key_of(const Project *project, const Unit *unit) {
  return hash_combine(unit_hash(unit, NULL),
                      hash_combine(POINTER_KEY(project->toolkit.include), project->toolkit.version));
}

static Entry *add_entry(Workspace *workspace, const Unit *unit) {
  Entry *entry = entry_create(workspace, unit);
  entry->key = key_of(workspace->project, unit);
  PUSH(&workspace->project->arena, workspace->entries, entry);
  return entry;
}

static Entry *add_extra(Workspace *workspace, const Unit *unit) {
  analysis_release(&workspace->analysis);
  Entry *entry = add_entry(workspace, unit);
  entry->is_extra = true;
  return entry;
}

void workspace_add_source(Workspace *workspace, Path path, bool joins_programs) {
  Unit *unit = NEW(&workspace->project->arena, Unit);
  *unit = *project_guess_unit(workspace->project, path);
  unit->stands_alone = !joins_programs;
  entry_renew(add_extra(workspace, unit), true);
}

static void remove_extra(Workspace *workspace, Path path) {
  uint32_t kept = 0;
  EACH (entry, workspace->entries)
    if (entry->is_extra && entry->parsed.unit->path == path) {
      analysis_release(&workspace->analysis);
      entry_free(entry);
    } else {
      workspace->entries.items[kept++] = entry;
    }
  workspace->entries.count = kept;
}

/* A unit that has yet to be parsed, and whose text includes the file. */
static Entry *likely_reader(Workspace *workspace, Path path) {
  EACH (entry, workspace->entries)
    if (entry->is_pending && !entry->parsed.facts && !entry->is_focused &&
        project_unit_may_read(workspace->project, entry->parsed.unit, path))
      return entry;
  return NULL;
}

void workspace_focus(Workspace *workspace, Path path) {
  Entry *entry = best_reader(workspace, path);
  entry = entry ? entry : likely_reader(workspace, path);
  if (!entry)
    entry = add_extra(workspace, project_guess_unit(workspace->project, path));
  if (!entry->is_focused)
    entry_focus(entry);
}

static bool has_guesses(const Workspace *workspace) {
  EACH (entry, workspace->entries)
    if (entry->parsed.unit->is_guessed)
      return true;
  return workspace->project && workspace->project->rests_on_sources;
}

static Hash includes_for_guesses(Workspace *workspace, Path path) {
  return workspace->options.follows_disk && has_guesses(workspace)
             ? project_watch_includes(&workspace->watch, source_text(&workspace->files.sources, path))
             : 0;
}

static void on_text_changed(Workspace *workspace, Path path, bool may_use_cache) {
  int outdated = 0;
  EACH (entry, workspace->entries)
    if (entry_rests_on(entry, path)) {
      entry_outdate(entry, path, may_use_cache);
      outdated++;
    }
  if (outdated > UNITS_WORTH_WAITING_FOR && file_store_is_unsaved(&workspace->files, path))
    pool_hold_background(workspace->pool);
  /* Fixes quote build files. */
  if (!is_cuda_source(path) && !is_host_source(path) && !is_header(path))
    analysis_release(&workspace->analysis);
  workspace->is_linked = false;
}

void workspace_set_buffer(Workspace *workspace, Path path, const char *bytes, size_t length) {
  uint64_t before = workspace->files.clock;
  Hash includes = includes_for_guesses(workspace, path);
  file_store_set_buffer(&workspace->files, path, bytes, length);
  if (workspace->files.clock == before)
    return;
  workspace->typed_file = path;
  workspace->must_reload |= includes != includes_for_guesses(workspace, path);
  on_text_changed(workspace, path, !file_store_is_unsaved(&workspace->files, path));
}

void workspace_drop_buffer(Workspace *workspace, Path path) {
  Hash includes = includes_for_guesses(workspace, path);
  file_store_drop_buffer(&workspace->files, path);
  workspace->must_reload |= includes != includes_for_guesses(workspace, path);
  remove_extra(workspace, path);
  EACH (entry, workspace->entries) {
    bool is_open = false;
    EACH (open, workspace->files.buffered)
      is_open = is_open || (entry->is_focused && entry_reads(entry, open));
    entry->is_focused = is_open;
  }
  on_text_changed(workspace, path, true);
}

void workspace_assume_rdc(Workspace *workspace, Path source) {
  EACH_REF (entry, workspace->entries) {
    if ((*entry)->parsed.unit->path != source || (*entry)->parsed.unit->rdc == RDC_ON)
      continue;
    Unit *unit = NEW(&workspace->project->arena, Unit);
    *unit = *(*entry)->parsed.unit;
    unit->rdc = RDC_ON;
    analysis_release(&workspace->analysis);
    entry_free(*entry);
    *entry = entry_create(workspace, unit);
    entry_renew(*entry, false);
  }
}

/* A unit whose options are as before keeps its facts, and its place in a worker. */
static void adopt(Workspace *workspace, Project *project) {
  Project *old_project = workspace->project;
  __typeof__(workspace->entries) old_entries = workspace->entries;
  Arena scratch = {0};
  Map reusable = {0}, reused = {0};
  analysis_release(&workspace->analysis);
  workspace->project = project;
  workspace->entries = (__typeof__(old_entries)){0};
  workspace->gates = (Map){0};
  workspace->is_linked = false;
  EACH (entry, old_entries)
    map_put(&scratch, &reusable, entry->key, entry);
  EACH (unit, project->units) {
    Entry *entry = map_get(&reusable, key_of(project, unit));
    if (entry && map_add(&scratch, &reused, POINTER_KEY(entry))) {
      entry->parsed.unit = unit;
      entry->is_extra = false;
      PUSH(&project->arena, workspace->entries, entry);
    } else {
      add_entry(workspace, unit);
    }
  }
  EACH (entry, old_entries)
    if (!map_get(&reused, POINTER_KEY(entry)))
      entry_free(entry);
  EACH (entry, workspace->entries)
    if (!entry->parsed.failure)
      entry_renew(entry, true);
  project_free(old_project);
  arena_release(&scratch);
}

bool workspace_reload(Workspace *workspace, const Settings *overrides, Error *error) {
  if (overrides) {
    arena_release(&workspace->settings_arena);
    workspace->overrides = (Settings){0};
    settings_override(&workspace->settings_arena, &workspace->overrides, overrides);
  }
  Arena scratch = {0};
  workspace->must_reload = false;
  error_release(&workspace->load_error);
  if (workspace->options.follows_disk)
    project_watch_begin(&workspace->watch);
  Project *project = project_load(workspace->options.root, workspace->options.is_lone, &workspace->overrides,
                                  rule_names(&scratch), &workspace->files.sources, &workspace->load_error);
  if (workspace->options.follows_disk)
    project_watch_end(&workspace->watch, project);
  arena_release(&scratch);
  if (!project)
    return fail(error, "%s", workspace->load_error.message);
  /* What a name leads to has just been decided. */
  EACH (twin, project->twins)
    file_store_recheck(&workspace->files, twin.name);
  adopt(workspace, project);
  return true;
}

bool workspace_take_changes(Workspace *workspace) {
  FileStore *files = &workspace->files;
  bool has_changes = files->changed.count || files->folders.has_changed;
  /* Guesses rest on who includes whom. */
  workspace->must_reload |= files->changed.count && workspace->options.follows_disk && has_guesses(workspace);
  while (files->changed.count)
    on_text_changed(workspace, files->changed.items[--files->changed.count], true);
  if (files->folders.has_changed)
    EACH (entry, workspace->entries)
      if (entry->parsed.facts && !entry->is_pending)
        entry_renew(entry, true);
  files->folders.has_changed = false;
  return has_changes;
}

bool workspace_poll(Workspace *workspace) {
  file_store_refresh(&workspace->files);
  bool has_changes = workspace_take_changes(workspace);
  bool must_reload = project_watch_poll(&workspace->watch, has_guesses(workspace)) || workspace->must_reload;
  if (must_reload)
    workspace_reload(workspace, NULL, NULL);
  return must_reload || has_changes;
}

bool workspace_wants_poll(const Workspace *workspace) {
  return workspace->must_reload;
}

const char *workspace_load_error(const Workspace *workspace) {
  return workspace->load_error.message;
}

Workspace *workspace_open(Pool *pool, WorkspaceOptions options, Error *error) {
  Workspace *workspace = checked_calloc(sizeof *workspace);
  *workspace = (Workspace){.pool = pool, .options = options, .take_changes = workspace_take_changes};
  file_store_init(&workspace->files, options.root);
  if (workspace_reload(workspace, options.overrides, error))
    return workspace;
  workspace_close(workspace);
  return NULL;
}

void workspace_close(Workspace *workspace) {
  if (!workspace)
    return;
  following_release(&workspace->following);
  analysis_release(&workspace->analysis);
  EACH (entry, workspace->entries)
    entry_free(entry);
  project_free(workspace->project);
  file_store_release(&workspace->files);
  arena_release(&workspace->shown.arena);
  error_release(&workspace->load_error);
  arena_release(&workspace->watch.arena);
  arena_release(&workspace->settings_arena);
  free(workspace);
}

Progress workspace_progress(const Workspace *workspace) {
  return (Progress){workspace->entries.count - workspace->pending, workspace->entries.count};
}

bool workspace_is_done(Workspace *workspace) {
  if (!workspace->pending)
    workspace_analysis(workspace);
  return !workspace->pending && !workspace->following.pending;
}

bool workspace_flow_is_near(Workspace *workspace) {
  return !workspace->pending && !workspace_is_done(workspace) &&
         following_is_worth_waiting_for(&workspace->following);
}

bool workspace_reads(const Workspace *workspace, Path path) {
  return best_reader(workspace, path) != NULL;
}

bool workspace_is_settled(Workspace *workspace, Path path) {
  bool is_awaited = false;
  EACH (entry, workspace->entries) {
    if (entry_reads(entry, path) && !entry->is_pending)
      return true;
    is_awaited |= entry->is_pending && (entry_reads(entry, path) || !entry->parsed.facts);
  }
  return !is_awaited;
}

const Analysis *workspace_analysis(Workspace *workspace) {
  if (!workspace->is_linked) {
    Arena scratch = {0};
    ParsedUnits units = {0};
    EACH (entry, workspace->entries)
      PUSH(&scratch, units, &entry->parsed);
    following_begin(&workspace->following, workspace);
    analysis_update(&workspace->analysis, workspace->project, &workspace->files.sources,
                    &workspace->following.source, units);
    following_end(&workspace->following);
    arena_release(&scratch);
    if (workspace->options.follows_disk)
      withhold_half_typed(workspace);
    workspace->is_linked = true;
  }
  return &workspace->analysis;
}

const Project *workspace_project(const Workspace *workspace) {
  return workspace->project;
}

Path workspace_cache_folder(const Workspace *workspace) {
  return workspace->options.cache->folder;
}

const Facts *workspace_facts(const Workspace *workspace, Path path) {
  const Entry *entry = best_reader(workspace, path);
  return entry ? entry->parsed.facts : NULL;
}

Sources *workspace_sources(Workspace *workspace) {
  return &workspace->files.sources;
}

bool workspace_prepare_job(Workspace *workspace, Path path, Arena *arena, Job *job) {
  Entry *entry = best_reader(workspace, path);
  if (entry)
    entry_fill_job(entry, arena, job);
  return entry != NULL;
}
