#include <vector>
__constant__ float table[64];

int main() {
  std::vector<float> v(64, 1.f);
  cudaMemcpyToSymbol(table, v.data(), sizeof(v)); // expect: copy-size
  float h[64];
  cudaMemcpyFromSymbol(h, table, sizeof h);
  return h[63] != 1;
}
