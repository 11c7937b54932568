#include "k.cuh"
__constant__ double m[8] = {1};

__global__ void g(float *o) { *o = m[1]; }

int main() { float *out; cudaMalloc(&out, sizeof *out); g<<<1, 1>>>(out); }
