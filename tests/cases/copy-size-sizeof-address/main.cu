struct P {
  float a[8];
};

__constant__ P k;

__device__ float result;

static float fetched() {
  float value = -1;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

__global__ void g() { result = k.a[5]; }

void up(const P *p) {
  cudaMemcpyToSymbol(k, p, sizeof p); // expect: copy-size
}

int main() {
  P p{};
  p.a[5] = 1;
  up(&p);
  cudaMemcpyToSymbol(k, &p, sizeof(&p)); // expect: copy-size
  g<<<1, 1>>>();
  return fetched() != 1;
}
