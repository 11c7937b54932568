#include "c.cuh"

__global__ void g(float *o) {
  *o = P.g; // expect: unwritten-copy
}

void Sim::step() { g<<<1, 1>>>(0); }
