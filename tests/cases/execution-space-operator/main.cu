struct C {
  float re;
};

inline C operator*(C a, C b) { return {a.re * b.re}; }

__device__ float r;

__global__ void k() { r = (C{2} * C{3}).re; } // expect: execution-space

int main() {
  float h;
  k<<<1, 1>>>();
  cudaMemcpyFromSymbol(&h, r, 4);
  return h != 6;
}
