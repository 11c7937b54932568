__device__ float table[4] = {1, 2, 3, 4};

struct View {
  const float *data;
  int size;
};

__global__ void sum(View v, float *out) {
  for (int i = 0; i < v.size; i++)
    *out += v.data[i];
}

int main() {
  float *d, h = 0;
  cudaMalloc(&d, 4);
  cudaMemset(d, 0, 4);
  sum<<<1, 1>>>(View{table, 4}, d); // expect: symbol-as-pointer
  cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost);
  return h != 10;
}
