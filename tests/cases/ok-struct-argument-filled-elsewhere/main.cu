#include <cstdio>

struct Counts {
  int inner, outer, all, each;
};

__global__ void clear(Counts counts, float *inner, float *outer) {
  int point = blockIdx.x;
  float *row = point < counts.inner ? inner + point * counts.each : outer + (point - counts.inner) * counts.each;
  row[threadIdx.x] = 0;
}

int main() {
  Counts counts;
  if (fread(&counts, sizeof counts, 1, stdin) != 1)
    return 1;
  counts.all = counts.inner + counts.outer;
  counts.each = 32;
  float *inner, *outer;
  cudaMalloc(&inner, counts.inner * counts.each * sizeof(float));
  cudaMalloc(&outer, counts.outer * counts.each * sizeof(float));
  clear<<<counts.all, 32>>>(counts, inner, outer);
}
