#include <cstdio>

__global__ void warn(const int *levels) {
  if (levels[threadIdx.x] > 100) // expect: unwritten-buffer
    printf("level %d is too high\n", threadIdx.x);
}

int main() {
  int *levels;
  cudaMalloc(&levels, 32 * sizeof(int));
  warn<<<1, 32>>>(levels);
  cudaDeviceSynchronize();
}
