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

float run() {
  g<<<1, 1>>>();
  return fetched();
}
