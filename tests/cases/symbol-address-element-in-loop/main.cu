struct L {
  float a, b;
};

namespace s {
__constant__ L k[4];
}

__global__ void g(float *o) { o[0] = s::k[1].a; }

int main() {
  L h[4] = {};
  for (int i = 0; i < 4; i++)
    cudaMemcpyToSymbol(s::k[i], &h[i], sizeof(L)); // expect: symbol-address
  g<<<1, 1>>>(0);
}
