__device__ int counts[4];

int main() {
  int h[4] = {1, 2, 3, 4}, back[4] = {};
  int *target = counts;
  cudaMemcpy(target, h, sizeof h, cudaMemcpyHostToDevice); // expect: symbol-as-pointer
  cudaMemcpyFromSymbol(back, counts, sizeof back);
  return back[3] != 4;
}
