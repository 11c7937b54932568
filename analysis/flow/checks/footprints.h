/* Sets of bytes that were touched. Each is part of the truth, so an overlap of two is a witness. */
#pragma once
#include "analysis/flow/machine/lane.h"

void footprint_add(Arena *arena, Footprint *footprint, Spot spot, int64_t begin, int64_t end);
bool footprint_holds(const Footprint *footprint, int64_t offset);
int64_t footprints_overlap(const Footprint *a, const Footprint *b); /* a byte in both, or UNKNOWN */
Footprint footprint_copy(Arena *arena, const Footprint *footprint);
