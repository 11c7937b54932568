/* Cooperative groups, and CUB's collectives. */
#pragma once
#include "analysis/flow/library/call.h"

extern const LibraryRow group_rows[];
