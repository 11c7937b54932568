__constant__ float k[16];

__global__ void g(float *o) { *o = k[9]; }

void up(float *h) {
  cudaMemcpyToSymbol(k, h, sizeof(float *)); // expect: copy-size
}

int main() {}
