#include <variant>
#include <algorithm>
__constant__ float a;
static float h = 1;

struct X {
  void up(int) { cudaMemcpyToSymbol(a, &h, 4); }
};

__global__ void g(float *o) { *o = a; }

int main() {
  std::variant<X> v;
  std::visit([](auto &x) { x.up(1); }, v);
  float *out;
  cudaMalloc(&out, sizeof *out);
  g<<<1, 1>>>(out);
}
