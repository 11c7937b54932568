/* Private to the workspace. Half-typed code can change what any other line means, and may even be valid. So
 * while an unsaved file has an unfinished statement or gives a new error, the lines that the user has not
 * touched get no finding that they did not have before. */
#pragma once
#include "server/engine/workspace.h"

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

void withhold_half_typed(Workspace *workspace); /* from its analysis, which has just been updated */
