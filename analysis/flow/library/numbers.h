/* Arithmetic that sizes go through, and CUDA's small structs of numbers. */
#pragma once
#include "analysis/flow/library/call.h"

extern const LibraryRow number_rows[];
