__constant__ const char *label;
__device__ int first;

__global__ void k() { first = label[0]; }

int main() {
  const char *text = "abc";
  cudaMemcpyToSymbol(label, &text, sizeof text); // expect: host-pointer
  k<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
