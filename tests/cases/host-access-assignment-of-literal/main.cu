__device__ int step;

int main() {
  step = 3; // expect: host-access
  int h;
  cudaMemcpyFromSymbol(&h, step, 4);
  return h != 3;
}
