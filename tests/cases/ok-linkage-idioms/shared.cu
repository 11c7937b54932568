#include "shared.cuh"
extern "C" { __constant__ int base; }
__device__ int later(const int x) { return x + Counter<int>::get(); }
