/* Which of a grid's threads are run. Faults gather at its edges: the first block and the last, their
 * neighbours, and the threads whose numbers are those of a buffer's end. */
#pragma once
#include "analysis/flow/run/block.h"

/* With the launch's shape as it stands. It fills the launch's log and footprints, and is false if cut short.
 */
bool sample_grid(Dispatch *dispatch, bool is_thorough);
/* After that: whether a thread beyond a grid that was rounded down would have had work. */
void probe_tail(Dispatch *dispatch, Thread *host);
