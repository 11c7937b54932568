__constant__ float *rows[2];

__global__ void g(float *o) { *o = rows[1][0]; }

int main() {
  float a[2], b[2];
  float *h[2] = {a, b};
  cudaMemcpyToSymbol(rows, h, sizeof h); // expect: host-pointer
  g<<<1, 1>>>(0);
}
