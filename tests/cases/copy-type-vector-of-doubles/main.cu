#include <vector>
typedef float real;
__constant__ real coefficients[4];

int main() {
  std::vector<double> c = {1, 2, 3, 4};
  cudaMemcpyToSymbol(coefficients, &c[0], 4 * sizeof(real)); // expect: copy-type
  float h[4];
  cudaMemcpyFromSymbol(h, coefficients, sizeof h);
  return h[1] != 2;
}
