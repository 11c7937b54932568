__constant__ float m[3][3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
__device__ float result;

static float fetched() {
  float value = -1;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

__global__ void k() { result = m[2][3]; } // expect: symbol-index

int main() {
  k<<<1, 1>>>();
  return fetched() != 9;
}
