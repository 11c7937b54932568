#include "lut.h"
__device__ unsigned picked;

__global__ void k(int i) { picked = lut[i]; }

unsigned pick(int i) {
  unsigned r;
  k<<<1, 1>>>(i);
  cudaMemcpyFromSymbol(&r, picked, 4);
  return r;
}
