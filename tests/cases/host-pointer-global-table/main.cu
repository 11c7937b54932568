float table[4] = {1};
__constant__ const float *p;

__device__ float result;

static float fetched() {
  float value = -1;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

__global__ void g() { result = p[0]; }

int main() {
  const float *h = table;
  cudaMemcpyToSymbol(p, &h, sizeof h); // expect: host-pointer
  g<<<1, 1>>>();
  return fetched() != 1;
}
