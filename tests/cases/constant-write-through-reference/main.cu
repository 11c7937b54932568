struct P {
  int a;
};

__constant__ P p;

__device__ float result;

static float fetched() {
  float value = -1;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

__global__ void g() {
  P &r = p;
  r.a = 1; // expect: constant-write
  result = p.a;
}

int main() {
  P h = {};
  cudaMemcpyToSymbol(p, &h, 4);
  g<<<1, 1>>>();
  return fetched() != 1;
}
