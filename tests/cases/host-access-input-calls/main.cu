#include <iostream>
#include <cstdio>
#include <algorithm>
__device__ int n;
__constant__ float t[4];

__global__ void g(float *o) { *o = n + t[0]; }

int main() {
  std::cin >> n;         // expect: host-access
  fread(t, 4, 4, stdin); // expect: host-access
  float *out;
  cudaMalloc(&out, sizeof *out);
  g<<<1, 1>>>(out);
  return std::max(n, 1); // expect: host-access
}
