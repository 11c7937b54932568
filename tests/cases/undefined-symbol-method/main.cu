#include "shape.cuh"

__global__ void k(Shape s, float *o) { *o = s.area(); }

int main() { float *out; cudaMalloc(&out, sizeof *out); k<<<1, 1>>>(Shape{1}, out); }
