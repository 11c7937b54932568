/* What kernels cost, for the command and for editors. */
#pragma once
#include "analysis/ide/costs/instances.h"
#include "protocol/json.h"

const char *kernels_text(Arena *arena, const Analysis *analysis, KernelInstances instances);
cJSON *kernels_json(Arena *arena, const Analysis *analysis, KernelInstances instances);
