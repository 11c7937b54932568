#include <cstdlib>

__global__ void clear(float *values) { values[threadIdx.x] = 0; }

int main() {
  float *values;
  if (getenv("ON_GPU"))
    cudaMalloc(&values, 64 * sizeof(float));
  else
    values = new float[64];
  if (getenv("ON_GPU"))
    clear<<<1, 64>>>(values);
  else
    values[0] = 0;
  cudaDeviceSynchronize();
}
