struct P {
  float a[8];
};

__constant__ P k;

__global__ void g(float *o) { *o = k.a[5]; }

void up(const P *p) {
  cudaMemcpyToSymbol(k, p, sizeof p); // expect: copy-size
}

int main() {
  P p{};
  up(&p);
  cudaMemcpyToSymbol(k, &p, sizeof(&p)); // expect: copy-size
  g<<<1, 1>>>(0);
}
