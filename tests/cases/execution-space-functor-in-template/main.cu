struct F {
  float operator()(float x) const { return x; }
};

template <class T> __global__ void g(T f, float *o) {
  *o = f(1); // expect: execution-space
}

int main() {
  float *o;
  cudaMalloc(&o, sizeof *o);
  g<<<1, 1>>>(F(), o);
}
