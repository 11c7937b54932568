__constant__ float a[2], b[2], c[2], e[2];
__device__ float r;

__global__ void k() { r = a[0] + b[0] + c[0] + e[0]; }

int main() {
  float h[2] = {1, 1};
  for (int i = 0; i < 2; i++)
    cudaMemcpyToSymbol(i ? a : b, h, sizeof h);
  auto put = [&](auto &symbol) { cudaMemcpyToSymbol(symbol, h, sizeof h); };
  put(c);
  const void *symbols[] = {e};
  for (const void *s : symbols)
    cudaMemcpyToSymbol(s, h, sizeof h);
  k<<<1, 1>>>();
  cudaMemcpyFromSymbol(h, r, 4);
  return h[0] != 4;
}
