__constant__ float gain; /* cudalens: ignore[never-written] */ // expect: unused-suppression
__global__ void scale(float *x) { *x *= gain; }
int main() {
  float two = 2, *x;
  cudaMemcpyToSymbol(gain, &two, sizeof two);
  cudaMalloc(&x, sizeof *x);
  cudaMemcpy(x, &two, sizeof two, cudaMemcpyHostToDevice);
  scale<<<1, 1>>>(x);
  cudaMemcpy(&two, x, sizeof two, cudaMemcpyDeviceToHost);
  return two != 4;
}
