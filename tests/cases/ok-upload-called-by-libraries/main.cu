#include <mutex>
#include <thread>
#include <memory>
#include <functional>
#include <vector>
__constant__ float a, b, c, d, e, f;
static float h = 1;

static void ua() { cudaMemcpyToSymbol(a, &h, 4); }

struct S {
  S(int) { cudaMemcpyToSymbol(c, &h, 4); }

  void ub(int) { cudaMemcpyToSymbol(b, &h, 4); }

  void lock() { cudaMemcpyToSymbol(d, &h, 4); }

  void unlock() {}

  static int ue(int) {
    cudaMemcpyToSymbol(e, &h, 4);
    return 0;
  }

  int x = ue(1);
};

struct I {
  int *begin() {
    cudaMemcpyToSymbol(f, &h, 4);
    return 0;
  }

  int *end() { return 0; }
};

__global__ void g(float *o) { *o = a + b + c + d + e + f; }

int main() {
  std::once_flag o;
  std::call_once(o, ua);
  auto s = std::make_unique<S>(1);
  std::thread(&S::ub, s.get(), 1).join();
  std::lock_guard<S> l(*s);
  for (int i : I()) {
  }
  float *out;
  cudaMalloc(&out, sizeof *out);
  g<<<1, 1>>>(out);
}
