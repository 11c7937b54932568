#include "c.h"

__device__ float result;

static float fetched() {
  float value = -1;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

__global__ void g() { result = gain; }

float run() {
  g<<<1, 1>>>();
  return fetched();
}
