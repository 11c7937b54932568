__global__ void g() {}

int main(int c, char **) {
  int t = 2048;
  cudaDeviceProp p;
  cudaGetDeviceProperties(&p, 0);
  while (t > p.maxThreadsPerBlock)
    t /= 2;
  g<<<1, t>>>();
  dim3 b(64, 64);
  b.y = 4;
  g<<<1, b>>>();
  const int big = 2048;
  if (big <= p.maxThreadsPerBlock)
    g<<<1, big>>>();
}
