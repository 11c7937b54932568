#include "c.cuh"

__global__ void g(float *o) {
  *o = gain; // expect: unwritten-copy
}

template <void (*K)(float *)> void go(float *o) { K<<<1, 1>>>(o); }

void run(float *o) { go<g>(o); }
