#include "c.h"

int main() {
  float h = 2;
  cudaMemcpyToSymbol(&gain, &h, 4); // expect: not-a-symbol
  return run() != 2;
}
