float table[4];
__constant__ const float *p;

__global__ void g(float *o) { *o = p[0]; }

int main() {
  const float *h = table;
  cudaMemcpyToSymbol(p, &h, sizeof h); // expect: host-pointer
  g<<<1, 1>>>(0);
}
