#include <cstdlib>

__global__ void search(int *found, unsigned wanted) {
  __align__(4) unsigned char key[4] = {7, (unsigned char)threadIdx.x, 0, 0};
  if (*(unsigned *)key * 31 == wanted)
    *found = threadIdx.x;
}

int main() {
  int *found;
  cudaMalloc(&found, sizeof *found);
  search<<<1, 64>>>(found, rand() % 65536 ^ rand());
}
