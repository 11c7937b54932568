struct Solver {
  float *d_x;

  Solver() { cudaMalloc(&d_x, 4); }

  int set(float v) { return cudaMemcpyToSymbol(d_x, &v, 4); } // expect: not-a-symbol
};

int main() { return Solver().set(1); }
