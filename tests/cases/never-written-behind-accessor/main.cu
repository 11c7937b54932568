struct M {
  float v;
};

__constant__ M m; // expect: never-written

__device__ const M &params() { return m; }

__global__ void g(float *o) { *o = params().v; }

int main() { g<<<1, 1>>>(0); }
