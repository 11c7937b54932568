struct V {
  float x;

  V(float v) : x(v) {}
};

__global__ void g(float *o) {
  V v(1); // expect: execution-space
  *o = v.x;
}

int main() {}
