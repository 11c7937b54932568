/* CUDA's copies and memsets, of buffers and of symbols. */
#pragma once
#include "analysis/flow/library/call.h"

extern const LibraryRow copy_rows[];
