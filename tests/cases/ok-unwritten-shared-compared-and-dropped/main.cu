__global__ void least(const float *in, float *out) {
  __shared__ float of_warp[32];
  float low = in[threadIdx.x];
  for (int step = 16; step > 0; step /= 2) {
    float other = __shfl_down_sync(0xffffffff, low, step);
    if (other < low)
      low = other;
  }
  if (threadIdx.x % 32 == 0)
    of_warp[threadIdx.x / 32] = low;
  __syncthreads();
  if (threadIdx.x >= 32)
    return;
  low = of_warp[threadIdx.x];
  for (int step = 4; step > 0; step /= 2) {
    float other = __shfl_down_sync(0xffffffff, low, step);
    if (other < low)
      low = other;
  }
  if (threadIdx.x == 0)
    *out = low;
}

void find_least(const float *values, float *result) {
  float *in, *out;
  cudaMalloc(&in, 256 * sizeof(float));
  cudaMalloc(&out, sizeof(float));
  cudaMemcpy(in, values, 256 * sizeof(float), cudaMemcpyHostToDevice);
  least<<<1, 256>>>(in, out);
  cudaMemcpy(result, out, sizeof(float), cudaMemcpyDeviceToHost);
}

int main() {}
