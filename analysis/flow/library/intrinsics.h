/* What a kernel's threads call: barriers, shuffles, votes, atomics and fences. */
#pragma once
#include "analysis/flow/library/call.h"

extern const LibraryRow intrinsic_rows[];

/* `mask` is unknown for the forms that have none. */
void wait_in_warp(Call *call, WarpOperation operation, Value mask, Value value, Value source, Value width);
