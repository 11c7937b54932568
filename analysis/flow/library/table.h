/* The table of library calls. A call with no row is unknown. */
#pragma once
#include "analysis/flow/library/call.h"

/* Gives each library call of the image its row, and each routine what it `matters` for. */
void find_rows(Image *image);
bool is_cuda_row(const LibraryRow *row);
/* A launch, or a call that is given a count or a symbol. `row` may be NULL. */
bool is_worth_a_visit(const Callee *callee, const LibraryRow *row);
