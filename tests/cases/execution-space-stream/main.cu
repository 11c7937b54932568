#include <iostream>

__global__ void g(int *o) {
  std::cout << *o; // expect: execution-space
}

int main() {}
