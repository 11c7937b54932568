__constant__ float k[16];

__global__ void g(float *o) { *o = k[9]; }

int main() {
  float h[16] = {};
  cudaMemcpyToSymbol(k, h, sizeof(h) / sizeof(h[0])); // expect: copy-size
  g<<<1, 1>>>(0);
}
