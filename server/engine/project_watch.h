/* Tells when a project must be loaded again. It hears of every path that loading looks at, whatever the
 * reason, and later compares what is on the disk: so it needs no list of inputs, and no events from the
 * system or the editor. */
#pragma once
#include "analysis/project/project.h"

typedef struct {
  Arena arena;
  Map places; /* the hash of a path -> Watched */
  Map names;  /* the NameKey of each of the project's files */
} ProjectWatch;

/* Call these around project_load, with its result, which may be NULL. The watch is zeroed, or was used
 * before.
 */
void project_watch_begin(ProjectWatch *watch);
void project_watch_end(ProjectWatch *watch, const Project *project);

/* True once for each change. The text of sources counts only `for_guesses`. */
bool project_watch_poll(ProjectWatch *watch, bool for_guesses);

/* Of the names that a text includes, as far as they could be files of the project. Guesses rest on them. */
Hash project_watch_includes(const ProjectWatch *watch, const Text *text);
