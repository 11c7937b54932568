__constant__ float taps[8];

template <int N> struct Filter {
  float h[N];

  int upload() const { return cudaMemcpyToSymbol(taps, h, N * sizeof(float)); } // expect: copy-overflow
};

int main() {
  Filter<9> f = {};
  return f.upload();
}
