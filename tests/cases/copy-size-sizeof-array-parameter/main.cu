__constant__ float matrix[16];

void upload(const float m[16]) { cudaMemcpyToSymbol(matrix, m, sizeof(m)); } // expect: copy-size

int main() {
  float m[16] = {};
  m[15] = 1;
  upload(m);
  m[15] = 0;
  cudaMemcpyFromSymbol(m, matrix, sizeof m);
  return m[15] != 1;
}
