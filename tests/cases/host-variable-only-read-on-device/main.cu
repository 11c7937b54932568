float tolerance = 0.5f;

__device__ bool close_to(float a, float b) { return fabsf(a - b) < tolerance; } // expect: host-variable

__device__ int result;

__global__ void k() { result = close_to(1, 1.2f); }

int main() {
  int h;
  k<<<1, 1>>>();
  cudaMemcpyFromSymbol(&h, result, 4);
  return h != 1;
}
