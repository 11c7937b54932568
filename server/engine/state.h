/* Private to the workspace: the data that its parts share. */
#pragma once
#include "analysis/analysis.h"
#include "analysis/link/flow.h"
#include "server/engine/file_store.h"
#include "server/engine/pool.h"
#include "server/engine/project_watch.h"
#include "server/engine/workspace_options.h"

/* Of the workspace. Zeroed at first. */
typedef struct {
  Arena arena;
  Map findings; /* a set: those that were shown while nothing was half typed */
  bool is_known;
} Shown;

/* Of a unit. Zeroed at first. */
typedef struct {
  Arena arena;
  Map problems;     /* a set: clang's errors when its files were last as saved */
  uint64_t version; /* of the facts that gave them; 0 before the first */
  bool has_new_error;
} SavedProblems;

typedef struct {
  FlowSource source; /* first, so that its callback can get back here */
  Workspace *workspace;
  LIST(struct FollowedProgram *) programs;
  Arena arena;
  Arena parts; /* of groups; lasts for one round */
  Map by_name;
  uint32_t pending;
  uint64_t round;
} Following;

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
  bool (*take_changes)(Workspace *workspace); /* a finished parse may have noticed some */
  Error load_error;
  bool is_linked, has_stored, must_reload;
};
