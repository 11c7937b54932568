#include <cstdlib>

struct Grid {
  float *fields[2];
  int n;
};

__constant__ Grid grid;
__device__ float r;

__global__ void k() { r = grid.fields[1][0]; }

static void to_device(float *&p) {
  float *d;
  cudaMalloc(&d, 4);
  cudaMemcpy(d, p, 4, cudaMemcpyHostToDevice);
  p = d;
}

int main() {
  Grid g;
  g.n = 1;
  g.fields[0] = (float *)malloc(4);
  g.fields[1] = new float(5);
  for (auto &f : g.fields)
    to_device(f);
  cudaMemcpyToSymbol(grid, &g, sizeof g);
  float h;
  k<<<1, 1>>>();
  cudaMemcpyFromSymbol(&h, r, 4);
  return h != 5;
}
