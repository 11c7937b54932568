/* Private to the workspace. Half-typed code can change what any other line means, and may even be valid. So
 * while an unsaved file has an unfinished statement or gives a new error, the lines that the user has not
 * touched get no finding that they did not have before. */
#pragma once
#include "server/engine/state.h"

void withhold_half_typed(Workspace *workspace); /* from its analysis, which has just been updated */
