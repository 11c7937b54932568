static unsigned hits;

__global__ void count() { atomicAdd(&hits, 1); } // expect: host-variable

__global__ void fetch(unsigned *out) { *out = hits; } // expect: host-variable

int main() {
  unsigned *d, h = 0;
  cudaMalloc(&d, 4);
  count<<<1, 4>>>();
  fetch<<<1, 1>>>(d);
  cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost);
  return h != 4;
}
