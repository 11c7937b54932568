const int TILE = 32;

__global__ void k() {}

int main() {
  dim3 block(2 * TILE, TILE);
  dim3 grid(4);
  k<<<grid, block>>>(); // expect: launch-limit
  return cudaGetLastError();
}
