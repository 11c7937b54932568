/* How many blocks of a launch fit on one multiprocessor, as the driver works it out. */
#pragma once
#include "analysis/ide/costs/compiled.h"

typedef struct {
  uint32_t blocks, warps, most_warps; /* `most_warps` is 0 for an architecture that we do not know */
  Strings limits; /* of "threads", "blocks", "registers", "shared memory" and "barriers" */
} Occupancy;

/* With more than 48 KiB of shared memory, the program is taken to have opted in. */
Occupancy occupancy_of(Arena *arena, const KernelCost *kernel, Architecture architecture, uint32_t threads,
                       uint32_t dynamic_shared);
uint32_t occupancy_percentage(Occupancy occupancy);
