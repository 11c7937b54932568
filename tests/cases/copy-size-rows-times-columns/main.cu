#define ROWS 3
#define COLS 4
__constant__ float mask[ROWS][COLS];

int main() {
  float h[ROWS][COLS] = {};
  h[2][3] = 1;
  cudaMemcpyToSymbol(mask, h, ROWS * COLS); // expect: copy-size
  h[2][3] = 0;
  cudaMemcpyFromSymbol(h, mask, sizeof h);
  return h[2][3] != 1;
}
