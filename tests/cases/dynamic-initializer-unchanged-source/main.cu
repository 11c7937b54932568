static float dx = 0.5f;
__constant__ float area = dx * dx;   // expect: dynamic-initializer
__constant__ float inverse = 1 / dx; // expect: dynamic-initializer

int main() {
  float h;
  cudaMemcpyFromSymbol(&h, inverse, 4);
  return h != 2;
}
