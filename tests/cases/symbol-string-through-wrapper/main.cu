__constant__ int n;

__global__ void g(int *o) { *o = n; }

static void up(const char *name, const void *p, size_t b) { cudaMemcpyToSymbol(name, p, b); }

int main() {
  int v = 1;
  up("n", &v, 4); // expect: symbol-string
  g<<<1, 1>>>(0);
}
