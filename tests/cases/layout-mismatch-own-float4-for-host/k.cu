#include "p.h"
__constant__ P p;

__device__ float result;

static float fetched() {
  float value = -1;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

__global__ void g() { result = p.c.x; }

float up(const P &h) {
  cudaMemcpyToSymbol(p, &h, sizeof h);
  g<<<1, 1>>>();
  return fetched();
}
