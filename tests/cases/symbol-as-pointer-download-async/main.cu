__device__ int total;

__global__ void add() { atomicAdd(&total, 1); }

int main() {
  int h = 0;
  cudaStream_t s;
  cudaStreamCreate(&s);
  add<<<1, 8, 0, s>>>();
  cudaMemcpyAsync(&h, &total, sizeof(int), cudaMemcpyDeviceToHost, s); // expect: symbol-as-pointer
  cudaStreamSynchronize(s);
  return h != 8;
}
