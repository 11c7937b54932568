__constant__ float bias; // expect: never-written

template <int WIDTH> __global__ void shift(float *out) {
  if (WIDTH == 2) {
    out[1] = 0;
  }
  out[0] = bias;
}

int main() { shift<2><<<1, 1>>>(nullptr); }
