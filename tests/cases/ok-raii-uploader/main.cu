template <class T> struct Mirror {
  T &symbol;
  T value;

  explicit Mirror(T &s) : symbol(s), value() {}

  ~Mirror() { cudaMemcpyToSymbol(symbol, &value, sizeof(T)); }
};

struct P {
  int n;
};

__constant__ P p;
__device__ int r;

__global__ void k() { r = p.n; }

int main() {
  {
    Mirror<P> m(p);
    m.value.n = 2;
  }
  int h;
  k<<<1, 1>>>();
  cudaMemcpyFromSymbol(&h, r, 4);
  return h != 2;
}
