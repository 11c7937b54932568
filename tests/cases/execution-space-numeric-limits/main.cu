#include <limits>

__global__ void g(float *o) {
  *o = std::numeric_limits<float>::max(); // expect: execution-space
}

int main() {}
