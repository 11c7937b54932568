__constant__ int order[2] = {1, 2};

template <class T> __device__ void exchange(T &a, T &b) {
  T t = a;
  a = b;
  b = t;
}

__global__ void flip(int *out) {
  exchange(order[0], order[1]); // expect: constant-write
  *out = order[0];
}

int main() {
  int *d, h = 0;
  cudaMalloc(&d, 4);
  flip<<<1, 1>>>(d);
  cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost);
  return h != 2;
}
