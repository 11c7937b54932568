__global__ void count_earlier(const int *in, int *out) {
  __shared__ int total;
  unsigned votes = __ballot_sync(0xffffffff, in[threadIdx.x] > 0);
  if (threadIdx.x == 0)
    total = 0;
  __syncthreads();
  atomicAdd(&total, in[threadIdx.x]);
  __syncthreads();
  out[threadIdx.x] = total + __popc(votes & ((1u << threadIdx.x) - 1));
}

void count(const int *values, int *counts) {
  int *in, *out;
  cudaMalloc(&in, 32 * sizeof(int));
  cudaMalloc(&out, 32 * sizeof(int));
  cudaMemcpy(in, values, 32 * sizeof(int), cudaMemcpyHostToDevice);
  count_earlier<<<100, 32>>>(in, out);
  cudaMemcpy(counts, out, 32 * sizeof(int), cudaMemcpyDeviceToHost);
}

int main() {}
