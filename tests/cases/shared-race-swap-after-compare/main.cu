__global__ void order_pairs(unsigned *keys) {
  __shared__ unsigned held[64];
  held[threadIdx.x] = keys[threadIdx.x];
  __syncthreads();
  unsigned partner = threadIdx.x ^ 32, mine = held[threadIdx.x], other = held[partner];
  if (threadIdx.x < partner ? mine > other : mine < other)
    held[partner] = mine; // expect: shared-race
  __syncthreads();
  keys[threadIdx.x] = held[threadIdx.x];
}

void order(unsigned *keys) { order_pairs<<<1, 64>>>(keys); }

int main() {}
