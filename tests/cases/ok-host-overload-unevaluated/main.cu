#include <type_traits>

__device__ int f(int) { return 1; }

int f(float) { return 2; }

template <class T> __global__ void g(T *o) {
  if constexpr (std::is_integral_v<T>)
    *o = f(*o);
  using R = decltype(f(1.f));
  *o += sizeof(R);
}

template <class T> auto h(T x) -> decltype(f(x)) { return 1; }

int main() {
  void *out;
  cudaMalloc(&out, 4);
  cudaMemset(out, 0, 4);
  g<<<1, 1>>>((int *)out);
  g<<<1, 1>>>((float *)out);
  return h(1) - 1;
}
