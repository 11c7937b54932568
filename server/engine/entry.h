/* Private to the workspace: the life of one unit, from stale through parsed and back. */
#pragma once
#include "server/engine/file_store.h"
#include "server/engine/following.h"
#include "server/engine/project_watch.h"
#include "server/engine/typing.h"

typedef struct {
  Task task;        /* first, so that callbacks can get back here */
  Task preparation; /* builds what makes the next edit quick */
  Workspace *workspace;
  ParsedUnit parsed;
  Error failure;
  SavedProblems saved;
  Hash key;            /* of the unit's options, the toolkit and the root */
  uint64_t started_at; /* by the file store's clock */
  Path headers_folder; /* the one that the running job was given */
  bool is_pending, is_running, is_preparing;
  bool is_second_try; /* the last parse did not match the disk, though we saw no change */
  bool is_focused;    /* it is the one that is parsed first for some open file */
  bool is_extra;      /* not among the project's units */
} Entry;

struct Workspace {
  Pool *pool;
  WorkspaceOptions options;
  Arena settings_arena;
  Settings overrides;
  Project *project;
  ProjectWatch watch;
  FileStore files;
  LIST(Entry *) entries; /* in the project's arena */
  Map gates;             /* likewise: those that some task has had */
  Path typed_file;       /* the buffer that changed last */
  uint32_t pending;
  Analysis analysis;
  Following following;
  Shown shown;
  Error load_error;
  bool is_linked, has_stored, must_reload;
};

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
