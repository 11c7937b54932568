#include <cstring>
__device__ int index; // expect: name-collision

__global__ void k() { index = 3; }

int main() {
  int h;
  k<<<1, 1>>>();
  cudaMemcpyFromSymbol(&h, index, 4);
  return h != 3;
}
