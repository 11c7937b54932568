__global__ void k() {}

static void fit(dim3 &b) {
  while (b.x * b.y > 1024)
    b.y /= 2;
}

int main() {
  dim3 a(64, 64), b(64, 64);
  fit(a);
  b.y = 4;
  k<<<1, a>>>();
  k<<<1, b>>>();
  return cudaGetLastError();
}
