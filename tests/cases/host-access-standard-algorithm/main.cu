#include <algorithm>
__constant__ float k[4];

__device__ float result;

static float fetched() {
  float value = -1;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

__global__ void g() { result = k[0]; }

int main() {
  float h[4] = {1};
  std::copy(h, h + 4, k); // expect: host-access
  g<<<1, 1>>>();
  return fetched() != 1;
}
