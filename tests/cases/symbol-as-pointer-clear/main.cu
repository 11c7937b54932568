__device__ int total = 5;

int main() {
  cudaMemset(&total, 0, sizeof(int)); // expect: symbol-as-pointer
  int h = 1;
  cudaMemcpyFromSymbol(&h, total, sizeof h);
  return h;
}
