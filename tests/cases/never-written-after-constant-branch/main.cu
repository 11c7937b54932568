__constant__ float bias; // expect: never-written

__device__ float result;

static float fetched() {
  float value = -1;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

template <int WIDTH> __global__ void shift() {
  if (WIDTH == 2) {
    result = 0;
  }
  result = bias;
}

int main() {
  shift<2><<<1, 1>>>();
  return fetched() != 1;
}
