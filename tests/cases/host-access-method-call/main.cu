struct Box {
  float w;

  __host__ __device__ void set(float v) { w = v; }
};

__constant__ Box box;
__device__ float result;

__global__ void k() { result = box.w; }

int main() {
  box.set(2); // expect: host-access
  float h;
  k<<<1, 1>>>();
  cudaMemcpyFromSymbol(&h, result, 4);
  return h != 2;
}
