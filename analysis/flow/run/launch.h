/* A launch, from its request to what it leaves in memory. One thread that stands for all runs first, and
 * finds what the kernel may write. Then some real threads run with trial sizes, and a fault that they meet is
 * tried with others. */
#pragma once
#include "analysis/flow/machine/lane.h"

void run_launch(Thread *host); /* that stands AT_LAUNCH, and goes on afterwards */
/* A kernel that nothing launches, or a device function that nothing calls. */
void run_without_launch(Thread *host, Linked *routine);
