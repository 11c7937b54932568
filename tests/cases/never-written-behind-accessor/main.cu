struct M {
  float v;
};

__constant__ M m; // expect: never-written

__device__ const M &params() { return m; }

__device__ float result;

static float fetched() {
  float value = -1;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

__global__ void g() { result = params().v; }

int main() {
  g<<<1, 1>>>();
  return fetched() != 1;
}
