__constant__ float gamma; // expect: name-collision
__device__ float result;

__global__ void k() { result = gamma * 2; }

int main() {
  float g = 1.5f;
  cudaMemcpyToSymbol(gamma, &g, 4);
  k<<<1, 1>>>();
  cudaMemcpyFromSymbol(&g, result, 4);
  return g != 3;
}
