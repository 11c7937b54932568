__constant__ float table[4] = {1, 2, 3, 4};

struct View {
  const float *data;
  float *out;
};

__global__ void first(View v) { *v.out = v.data[0]; }

int main() {
  View v;
  float h = 0;
  v.data = table;
  cudaMalloc(&v.out, 4);
  first<<<1, 1>>>(v); // expect: symbol-as-pointer
  cudaMemcpy(&h, v.out, 4, cudaMemcpyDeviceToHost);
  return h != 1;
}
