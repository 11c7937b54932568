#include <cassert>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuComplex.h>
#include <cuda/std/array>
__constant__ __half scale;
__constant__ cuFloatComplex twiddle[2];
__constant__ cuda::std::array<int, 2> dims;
__device__ float r;

__global__ void k() {
  assert(dims[0] > 0);
  r = __half2float(scale) + cuCrealf(twiddle[1]) + dims[1];
}

int main() {
  __half s = __float2half(1);
  float2 t[2] = {{0, 0}, {2, 0}};
  int d[2] = {1, 3};
  cudaMemcpyToSymbol(scale, &s, sizeof s);
  cudaMemcpyToSymbol(twiddle, t, sizeof t);
  cudaMemcpyToSymbol(dims, d, sizeof d);
  float h;
  k<<<1, 1>>>();
  cudaMemcpyFromSymbol(&h, r, 4);
  return h != 6;
}
