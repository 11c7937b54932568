/* Private to the workspace: has workers follow each program's flow, and keeps what they found. */
#pragma once
#include "server/engine/state.h"

/* Around each update of the analysis. The second drops what was not asked for. */
void following_begin(Following *following, Workspace *workspace);
void following_end(Following *following);
void following_release(Following *following);
/* Whether something is pending that was quick the last time, or that had findings which should not flicker.
 */
bool following_is_worth_waiting_for(const Following *following);
