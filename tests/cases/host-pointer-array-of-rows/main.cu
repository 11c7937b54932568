__constant__ float *rows[2];

__device__ float result;

static float fetched() {
  float value = -1;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

__global__ void g() { result = rows[1][0]; }

int main() {
  float a[2] = {1, 2}, b[2] = {3, 4};
  float *h[2] = {a, b};
  cudaMemcpyToSymbol(rows, h, sizeof h); // expect: host-pointer
  g<<<1, 1>>>();
  return fetched() != 3;
}
