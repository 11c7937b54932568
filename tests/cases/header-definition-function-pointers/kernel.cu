#include "operations.cuh"

__global__ void apply(float *out) { *out = operations[1](3); }

void run(float *out) { apply<<<1, 1>>>(out); }
