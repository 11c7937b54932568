__constant__ float dx = 0.5f;
__constant__ float inverse = 1.0f / dx; // expect: dynamic-initializer

int main() {
  float h;
  cudaMemcpyFromSymbol(&h, inverse, 4);
  return h != 2;
}
