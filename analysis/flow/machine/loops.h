/* A short loop is run out. Of a long one the first turns are run, then one blind turn that stands for all the
 * others, and then the last, if the blind turn showed that the loop counts evenly to its one exit. */
#pragma once
#include "analysis/flow/machine/machine.h"

void enter_loop(Thread *thread);
void repeat_loop(Thread *thread);
/* The loop's own test leaves it if `a comparison b`. */
void note_loop_test(Thread *thread, Operation comparison, Value a, Value b);
