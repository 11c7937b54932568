/* The machine that programs are run on: two devices, of which only the limits that all GPUs share are known.
 */
#pragma once
#include "analysis/flow/library/call.h"

extern const LibraryRow device_rows[];

bool read_property(const char *member, Value *value); /* of a cudaDeviceProp */
