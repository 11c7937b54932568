#include "params.cuh"

__global__ void report(float *out) { *out = params.gain; }

void run(float *out) { report<<<1, 1>>>(out); }
