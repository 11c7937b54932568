struct Small {
  int a;
};

struct Large {
  int a, b, c;
};

__constant__ Small settings;

__global__ void k(int *o) { *o = settings.a; }

int main() {
  Large l = {};
  return cudaMemcpyToSymbolAsync(settings, &l, sizeof(Large)); // expect: copy-overflow
}
