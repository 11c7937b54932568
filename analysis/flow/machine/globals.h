/* The objects of global variables, symbols and shared memory, made when they are first named. */
#pragma once
#include "analysis/flow/machine/machine.h"

/* If its initializer has yet to run, `*initializer` is set, and the caller runs it. */
Object *global_object(Thread *thread, Linked *routine, uint32_t index, Linked **initializer);
bool is_first_visit(Thread *thread, Object *static_local);
bool is_symbol_space(MemorySpace space);
