/* Calls that make and end buffers. */
#pragma once
#include "analysis/flow/library/call.h"

extern const LibraryRow host_allocation_rows[], cuda_allocation_rows[];

Object *new_buffer(Call *call, Storage storage, Value size, CellKind contents);
void end_life(Call *call, Object *object);
void release_as(Call *call, Value pointer, Storage expected);
