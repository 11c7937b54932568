#include "config.cuh"
__device__ int result;

__global__ void read() { result = config.n; }

int run() {
  int r;
  read<<<1, 1>>>();
  cudaMemcpyFromSymbol(&r, result, sizeof r);
  return r;
}
