__constant__ int threads;
__device__ int total;

__global__ void k() { atomicAdd(&total, threads); }

int main() {
  int n = 4;
  cudaMemcpyToSymbol(threads, &n, 4);
  k<<<1, threads>>>(); // expect: host-access
  cudaMemcpyFromSymbol(&n, total, 4);
  return n != 16;
}
