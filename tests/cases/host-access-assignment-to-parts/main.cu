struct P {
  int a;
  float b[2];
};

__constant__ P p;
__constant__ float table[4];

__device__ float result;

static float fetched() {
  float value = -1;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

__global__ void g() { result = p.a + table[1]; }

int main() {
  p = P{1, {2, 3}}; // expect: host-access
  p.a = 2;          // expect: host-access
  for (int i = 0; i < 4; i++)
    table[i] = i; // expect: host-access
  g<<<1, 1>>>();
  return fetched() != 3;
}
