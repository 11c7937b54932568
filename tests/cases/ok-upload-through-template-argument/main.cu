template <auto &S, class T> void put(const T &v) { cudaMemcpyToSymbol(S, &v, sizeof v); }

template <float *P> void putp(float v) { cudaMemcpyToSymbol(*P, &v, 4); }

__constant__ float a, b;

__global__ void g(float *o) { *o = a + b; }

int main() {
  put<a>(1.f);
  putp<&b>(2);
  float *out;
  cudaMalloc(&out, sizeof *out);
  g<<<1, 1>>>(out);
}
