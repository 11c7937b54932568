/* Tells when a project must be loaded again: its settings, database or build files changed, or sources came
 * or went. It compares what is on the disk, so it needs no events from the system or the editor. */
#pragma once
#include "analysis/project/project.h"

typedef struct {
  Path path;
  Hash stamp;
  Hash listing; /* of a folder's sources and folders; an editor's swap files do not count */
} Watched;

typedef struct {
  Arena arena;
  LIST(Watched) places;
} ProjectWatch;

void project_watch_start(ProjectWatch *watch, const Project *project); /* zeroed, or started before */
bool project_watch_poll(ProjectWatch *watch);                          /* true once for each change */
