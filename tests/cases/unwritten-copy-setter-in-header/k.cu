#include "c.cuh"

__global__ void g(float *o) {
  *o = gain; // expect: unwritten-copy
}

void run(float *o) { g<<<1, 1>>>(o); }
