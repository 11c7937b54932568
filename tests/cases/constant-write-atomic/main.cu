__constant__ int hits;

__global__ void k() { atomicAdd(&hits, 1); } // expect: constant-write

int main() {
  int h = 0;
  cudaMemcpyToSymbol(hits, &h, 4);
  k<<<1, 1>>>();
  cudaMemcpyFromSymbol(&h, hits, 4);
  return h != 1;
}
