#include "ray.cuh"
__device__ float hit;

__global__ void k() { hit = Ray(1, 2).at(3); }

float trace() {
  float r;
  k<<<1, 1>>>();
  cudaMemcpyFromSymbol(&r, hit, 4);
  return r;
}
