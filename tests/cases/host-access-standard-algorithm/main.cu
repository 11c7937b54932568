#include <algorithm>
__constant__ float k[4];

__global__ void g(float *o) { *o = k[0]; }

int main() {
  float h[4] = {};
  std::copy(h, h + 4, k); // expect: host-access
  g<<<1, 1>>>(0);
}
