__constant__ int n;

__device__ float result;

static float fetched() {
  float value = -1;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

__global__ void g() { result = n; }

static void up(const char *name, const void *p, size_t b) { cudaMemcpyToSymbol(name, p, b); }

int main() {
  int v = 1;
  up("n", &v, 4); // expect: symbol-string
  g<<<1, 1>>>();
  return fetched() != 1;
}
