#include "p.h"
__constant__ P p;

__global__ void g(float *o) { *o = p.c.x; }

void up(const P &h) {
  cudaMemcpyToSymbol(p, &h, sizeof h);
  g<<<1, 1>>>(0);
}
