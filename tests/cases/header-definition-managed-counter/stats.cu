#include "stats.cuh"

__global__ void k() { atomicAdd(&stats::detail::hits, 1); }

void count() {
  k<<<1, 4>>>();
  cudaDeviceSynchronize();
}
