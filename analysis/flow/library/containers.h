/* Vectors, arrays and strings, of the standard library and of Thrust, and their iterators. */
#pragma once
#include "analysis/flow/library/call.h"

extern const LibraryRow container_rows[];
