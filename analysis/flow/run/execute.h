/* The interpreter's loop. */
#pragma once
#include "analysis/flow/machine/lane.h"

/* Until it ends, waits or has spent its steps. */
void run_thread(Thread *thread);
void initialize_global(Machine *machine, Linked *initializer); /* unless something has named it already */
void name_value(Thread *thread, Value value, Place place);     /* a variable at that place holds it */
