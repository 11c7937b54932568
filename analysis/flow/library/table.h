/* The table of library calls. A call with no row is unknown. */
#pragma once
#include "analysis/flow/library/call.h"

/* Gives each library call of the image its row, and each routine what it `matters` for. */
void find_rows(Image *image);
bool is_cuda_row(const LibraryRow *row);
