#include "c.cuh"

int main() {
  float h = 2;
  cudaMemcpyToSymbol(gain, &h, 4);
  return run() != 2;
}
