/* The trial sizes that a launch is run with. */
#pragma once
#include "analysis/flow/run/block.h"

/* They decide as much as they can of the shape, the buffers and the arguments. None if the block stays
 * unknown. */
Trials choose_trials(const Dispatch *dispatch, Thread *host);
/* Sets the launch's shape. False if CUDA would refuse it. */
bool take_shape(const Dispatch *dispatch, const Trial *trial);
