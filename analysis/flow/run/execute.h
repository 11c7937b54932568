/* The interpreter's loop. */
#pragma once
#include "analysis/flow/machine/lane.h"

/* Until it ends, waits or has spent its steps. */
void run_thread(Thread *thread);
void initialize_global(Machine *machine, Linked *initializer); /* unless something has named it already */
