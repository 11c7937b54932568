/* Smart pointers. */
#pragma once
#include "analysis/flow/library/call.h"

extern const LibraryRow owner_rows[];
