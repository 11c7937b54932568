/* The ways to launch a kernel. Each leaves the thread AT_LAUNCH, with its request in the host's state. */
#pragma once
#include "analysis/flow/library/call.h"

extern const LibraryRow launch_rows[];

void launch_by_chevrons(Call *call, Value kernel);
