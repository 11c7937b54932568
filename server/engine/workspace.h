/* One workspace, kept up to date: it knows which units are stale, has them parsed, and relinks.
 * The server and the commands share it. Nothing here waits for a parse. */
#pragma once
#include "analysis/analysis.h"
#include "server/engine/pool.h"
#include "server/engine/workspace_options.h"

typedef struct {
  uint32_t done, total; /* units; equal when there is nothing left to do */
} Progress;

/* Loads the project and starts indexing. */
Workspace *workspace_open(Pool *pool, WorkspaceOptions options, Error *error);
void workspace_close(Workspace *workspace); /* accepts NULL */

/* A buffer overrides the disk until it is dropped. */
void workspace_set_buffer(Workspace *workspace, Path path, const char *bytes, size_t length);
void workspace_drop_buffer(Workspace *workspace, Path path);
/* The user works in this file: its unit goes first, and if no unit reads it, it gets a guessed one. */
void workspace_focus(Workspace *workspace, Path path);
/* Adds a guessed unit, until the project is loaded again. With `joins_programs` it is linked as any other. */
void workspace_add_source(Workspace *workspace, Path path, bool joins_programs);
void workspace_assume_rdc(Workspace *workspace, Path source); /* whatever the database says */

/* Loads the project again. `overrides` replaces the old ones unless it is NULL.
 * If the project no longer loads, the old one stays in use and this fails. */
bool workspace_reload(Workspace *workspace, const Settings *overrides, Error *error);
/* Looks at the disk, and reloads if it must. True if anything changed. */
bool workspace_poll(Workspace *workspace);
/* Acts on the changes that were noticed in passing, as a poll does. True if there were any. */
bool workspace_take_changes(Workspace *workspace);
bool workspace_wants_poll(const Workspace *workspace);        /* an edit has changed what guesses rest on */
const char *workspace_load_error(const Workspace *workspace); /* NULL unless the last reload failed */

Progress workspace_progress(const Workspace *workspace);
bool workspace_is_done(Workspace *workspace);      /* all is parsed, and all flows are followed; it relinks */
bool workspace_flow_is_near(Workspace *workspace); /* only flows are left, and they are worth a short wait */
bool workspace_reads(const Workspace *workspace, Path path);
/* Whether some unit's facts describe the file's current text, or none ever will. */
bool workspace_is_settled(Workspace *workspace, Path path);

/* Relinks if it must. Borrowed until the next change or turn of the loop. */
const Analysis *workspace_analysis(Workspace *workspace);
const Project *workspace_project(const Workspace *workspace);
Path workspace_cache_folder(const Workspace *workspace); /* NULL if nothing is kept */
/* Of the unit that best shows the file, perhaps from an older text; NULL if there are none yet. */
const Facts *workspace_facts(const Workspace *workspace, Path path);
Sources *workspace_sources(Workspace *workspace);

/* Fills a job for the unit that best shows `path`, with the unsaved buffers. False if no unit reads it. */
bool workspace_prepare_job(Workspace *workspace, Path path, Arena *arena, Job *job);
