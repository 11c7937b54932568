#include "config.cuh"

int main() {
  Config c = {4, 1};
  cudaMemcpyToSymbol(config, &c, sizeof c);
  return run() != 4;
}
