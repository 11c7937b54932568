#include "t.cuh"
__device__ float r;

__global__ void k() { r = fx::taps[1]; }

int main() {
  float h[4] = {1, 2};
  cudaMemcpyToSymbol(fx::taps, h, sizeof h);
  k<<<1, 1>>>();
  cudaMemcpyFromSymbol(h, r, 4);
  return h[0] != 2;
}
