/* The C library, and the algorithms of the C++ one. */
#pragma once
#include "analysis/flow/library/call.h"

extern const LibraryRow standard_rows[];
