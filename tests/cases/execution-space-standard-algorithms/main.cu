#include <algorithm>

__global__ void g(float *o) {
  std::sort(o, o + 4);   // expect: execution-space
  std::swap(o[0], o[1]); // expect: execution-space
}

int main() {}
