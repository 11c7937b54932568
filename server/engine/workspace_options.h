/* What the owner of a workspace tells it. */
#pragma once
#include "server/engine/cache.h"

typedef struct Workspace Workspace;

typedef struct {
  Path root;
  const Settings *overrides; /* copied */
  Cache *cache;              /* borrowed */
  bool is_lone;              /* see project_load */
  bool follows_disk; /* for an editor: workspace_poll will be called, and buffers hold what is typed */
  /* Called from the loop whenever a unit has been parsed, or a flow followed. Must not close the workspace.
   * May be NULL. */
  void (*on_parsed)(void *owner);
  void *owner;
} WorkspaceOptions;

/* An edit that outdates no more units than this is parsed at once, and answered once, whole. */
enum { UNITS_WORTH_WAITING_FOR = 2 };
