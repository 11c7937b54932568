#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int COUNT = 4 << 20;

__global__ void number(int *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = threadIdx.x; }

void fetch(std::vector<int> &into) {
  int *numbers;
  cudaMalloc(&numbers, into.size() * sizeof(int));
  number<<<COUNT / 256, 256>>>(numbers);
  cudaMemcpy(into.data(), numbers, COUNT * sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(numbers);
}

int main(int argc, char **argv) {
  std::vector<int> numbers(atoi(argv[argc - 1]));
  fetch(numbers);
  printf("%d\n", numbers[1]);
}
