#include "types.h"
__constant__ Body body;
__device__ int id;

__global__ void k() { id = body.id; }

int launch(const Body *b) {
  int r;
  cudaMemcpyToSymbol(body, b, sizeof *b);
  k<<<1, 1>>>();
  cudaMemcpyFromSymbol(&r, id, 4);
  return r;
}
