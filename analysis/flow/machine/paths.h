/* Control under conditions that are not known. Both ways are taken, one after the other: the path that jumps
 * waits at its label, and where paths meet, each register that differs becomes a choice. */
#pragma once
#include "analysis/flow/machine/machine.h"

void push_frame(Thread *thread, Linked *routine); /* with its registers cleared */
void pop_frame(Thread *thread);

void jump_to(Thread *thread, uint32_t label);
void branch_to(Thread *thread, Value condition, uint32_t label); /* and on, if the condition may be false */
void meet_waiting_paths(Thread *thread); /* at a label that is the frame's `nearest` */
/* The program ends here, so where it goes on, the conditions that led here were false. */
void end_path(Thread *thread);
void drop_path(Thread *thread); /* goes on with a waiting one, and concludes nothing */
void drop_waiting_paths(Thread *thread, uint32_t kept);
