/* Private to the workspace: the life of one unit, from stale through parsed and back. */
#pragma once
#include "server/engine/state.h"

Entry *entry_create(Workspace *workspace, const Unit *unit); /* stale, and not yet queued */
void entry_free(Entry *entry);
bool entry_reads(const Entry *entry, Path path);
bool entry_rests_on(const Entry *entry, Path path); /* reads it, or would if it existed */
bool entry_is_current(Entry *entry);
/* Has it parsed, unless `may_use_cache` and the cache knows this text. */
void entry_renew(Entry *entry, bool may_use_cache);
/* The same after a change to that file, which also ends a parse that began before it. */
void entry_outdate(Entry *entry, Path changed, bool may_use_cache);
void entry_focus(Entry *entry);
void entry_fill_job(Entry *entry, Arena *arena, Job *job);
