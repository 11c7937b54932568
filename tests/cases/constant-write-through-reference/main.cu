struct P {
  int a;
};

__constant__ P p;

__global__ void g() {
  P &r = p;
  r.a = 1; // expect: constant-write
}

int main() {
  P h = {};
  cudaMemcpyToSymbol(p, &h, 4);
  g<<<1, 1>>>();
}
