#include "fill.cuh"
void other(int *out) { util::fill<<<1, 1>>>(out, 5); }
