#include "c.cuh"

__device__ float result;

static float fetched() {
  float value = -1;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

__global__ void g() {
  result = gain; // expect: unwritten-copy
}

template <void (*K)()> void go() { K<<<1, 1>>>(); }

float run() {
  go<g>();
  return fetched();
}
