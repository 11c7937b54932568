#include "c.cuh"

__device__ float result;

static float fetched() {
  float value = -1;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

__global__ void g() {
  result = P.g; // expect: unwritten-copy
}

float Sim::step() {
  g<<<1, 1>>>();
  return fetched();
}
