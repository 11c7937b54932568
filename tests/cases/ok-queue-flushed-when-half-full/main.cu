__global__ void gather(const int *degrees, int *out, int rounds) {
  __shared__ int queued;
  if (threadIdx.x == 0)
    queued = 0;
  __syncthreads();
  for (int round = 0; round < rounds; round++) {
    if (queued >= 4096) {
      __syncthreads();
      out[threadIdx.x] = round;
    }
    for (int edge = 0; edge < degrees[threadIdx.x]; edge++)
      atomicAdd(&queued, 1);
    __syncthreads();
  }
}

void run(const int *degrees, int *out) { gather<<<1, 64>>>(degrees, out, 1); }

int main() {}
