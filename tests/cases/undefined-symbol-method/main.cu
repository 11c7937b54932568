#include "shape.cuh"

__global__ void k(Shape s, float *o) { *o = s.area(); }

int main() { k<<<1, 1>>>(Shape{1}, nullptr); }
