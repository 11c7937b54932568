/* Calls and returns, and the addresses of code. */
#pragma once
#include "analysis/flow/machine/lane.h"

void run_call(Thread *thread);
void run_return(Thread *thread);
void finish_call(Thread *thread, Value result); /* that the thread has waited at */
void abandon_slow_callee(Thread *thread);       /* one that has nothing to do with CUDA */
Value address_of_function(Thread *thread, uint32_t callee);
void set_class(Thread *thread, Value object, const Callee *class);
