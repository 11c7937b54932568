__global__ void add_up(float *sums) {
  if (threadIdx.x == 0)
    sums[blockIdx.x] = 1;
}

float total(const long *extent) {
  size_t cells = extent[0] * extent[1] * extent[2], blocks = (cells + 1023) / 1024;
  float *sums, sum = 0;
  cudaMalloc(&sums, sizeof(float) * (cells + 1023) / 1024);
  add_up<<<blocks, 1024>>>(sums);
  if (blocks <= 1)
    cudaMemcpy(&sum, sums, sizeof(float), cudaMemcpyDeviceToHost);
  return sum;
}

int main() {}
