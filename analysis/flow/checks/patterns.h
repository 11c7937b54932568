/* How the addresses of one warp's access are spread over banks and sectors. */
#pragma once
#include "analysis/flow/machine/lane.h"

void note_pattern(Lane *lane, Value address, int64_t size);
void report_patterns(Block *block); /* the worst of each access */
