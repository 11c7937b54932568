int width = 4;

template <class F> __global__ void each(F f) { f(threadIdx.x); }

int main() {
  int *d;
  cudaMalloc(&d, 16);
  each<<<1, 4>>>([=] __device__(int i) { d[i] = i * width; }); // expect: host-variable
}
