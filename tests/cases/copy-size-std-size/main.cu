#include <iterator>
__constant__ float k[16];

__device__ float result;

static float fetched() {
  float value = -1;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

__global__ void g() { result = k[9]; }

int main() {
  float h[16] = {};
  h[9] = 1;
  cudaMemcpyToSymbol(k, h, std::size(h)); // expect: copy-size
  g<<<1, 1>>>();
  return fetched() != 1;
}
