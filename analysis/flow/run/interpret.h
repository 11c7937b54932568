/* The interpreter's door. It starts at `main`, and then at whatever has to do with CUDA and was not reached,
 * outermost first. Its budgets are counted in steps, so the same code always gives the same events. */
#pragma once
#include "analysis/flow/runs.h"

Runs interpret(Arena *arena, const FlowInput *input);
