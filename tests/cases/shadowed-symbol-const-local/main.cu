__constant__ float scale;
__device__ float r;

__global__ void k() {
  const float scale = 1; // expect: shadowed-symbol
  r = 2 * scale;
}

int main() {
  float h = 3;
  cudaMemcpyToSymbol(scale, &h, 4);
  k<<<1, 1>>>();
  cudaMemcpyFromSymbol(&h, r, 4);
  return h != 6;
}
