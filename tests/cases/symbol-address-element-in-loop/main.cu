struct L {
  float a, b;
};

namespace s {
__constant__ L k[4];
}

__device__ float result;

static float fetched() {
  float value = -1;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

__global__ void g() { result = s::k[1].a; }

int main() {
  L h[4] = {{1, 2}, {3, 4}};
  for (int i = 0; i < 4; i++)
    cudaMemcpyToSymbol(s::k[i], &h[i], sizeof(L)); // expect: symbol-address
  g<<<1, 1>>>();
  return fetched() != 3;
}
