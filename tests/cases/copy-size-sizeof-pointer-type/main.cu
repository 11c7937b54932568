__constant__ float k[16];

__device__ float result;

static float fetched() {
  float value = -1;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

__global__ void g() { result = k[9]; }

void up(float *h) {
  cudaMemcpyToSymbol(k, h, sizeof(float *)); // expect: copy-size
}

int main() {
  float h[16] = {};
  h[9] = 1;
  up(h);
  g<<<1, 1>>>();
  return fetched() != 1;
}
