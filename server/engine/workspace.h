/* One workspace, kept up to date: it knows which units are stale, has them parsed, and relinks.
 * The server and the commands share it. Nothing here waits for a parse, except workspace_wait. */
#pragma once
#include "analysis/analysis.h"
#include "server/engine/pool.h"

typedef struct Workspace Workspace;

typedef struct {
  Path root;
  const Settings *overrides; /* copied */
  Path cache_folder;         /* NULL for none */
  /* Called from the loop whenever a unit has been parsed. Must not close the workspace. May be NULL. */
  void (*on_parsed)(void *owner, Workspace *workspace);
  void *owner;
} WorkspaceOptions;

typedef struct {
  uint32_t done, total; /* units; equal when there is nothing left to do */
} Progress;

/* Loads the project and starts indexing. */
Workspace *workspace_open(uv_loop_t *loop, Pool *pool, WorkspaceOptions options, Error *error);
void workspace_close(Workspace *workspace); /* accepts NULL */

/* A buffer overrides the disk until it is dropped. A file that no unit reads gets a guessed one meanwhile. */
void workspace_set_buffer(Workspace *workspace, Path path, const char *bytes, size_t length);
void workspace_drop_buffer(Workspace *workspace, Path path);

/* Looks at the disk again: files, database and settings. `overrides` replaces the old ones unless it is NULL.
 * If the project no longer loads, the old one stays in use and this fails. */
bool workspace_refresh(Workspace *workspace, const Settings *overrides, Error *error);

Progress workspace_progress(const Workspace *workspace);
void workspace_wait(Workspace *workspace); /* runs the loop until there is nothing left to do */

/* Whether some unit's facts describe the file's current text, or none ever will. */
bool workspace_is_settled(Workspace *workspace, Path path);

/* Relinks if it must. Borrowed until the next change or turn of the loop. */
const Analysis *workspace_analysis(Workspace *workspace);
const Project *workspace_project(const Workspace *workspace);
Sources *workspace_sources(Workspace *workspace);

/* Fills a job for the unit that best shows `path`, with the unsaved buffers. False if no unit reads it. */
bool workspace_prepare_job(Workspace *workspace, Path path, Arena *arena, Job *job);
