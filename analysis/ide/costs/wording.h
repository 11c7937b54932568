/* A kernel's costs in words, for commands, hovers and lenses. */
#pragma once
#include "analysis/ide/costs/instances.h"

/* Its figures on one line, and a line for each launch. */
const char *instance_text(Arena *arena, const Analysis *analysis, const KernelInstance *instance);
const char *instances_title(Arena *arena, KernelInstances instances); /* one short line; there must be some */
/* Its PTX and SASS, under the lines of the source that they come from. */
void add_assembly(Arena *arena, Sources *sources, const KernelInstance *instance, Listing *page);
