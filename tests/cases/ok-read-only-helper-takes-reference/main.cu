struct M {
  float v[2];

  __device__ float &at(int i) { return v[i]; }
};

__constant__ M m = {{1, 2}};
__constant__ float w[2] = {3, 4};

template <class T> __device__ T larger(T &a, T &b) { return a > b ? a : b; }

__device__ void copy(float *to, float *from) { *to = *from; }

__device__ void maybe_clear(float *p, bool clears) {
  if (clears)
    *p = 0;
}

__device__ void advance(float *p, float *out) {
  p++;
  *out += *p;
}

__device__ float r;

__global__ void k() {
  float t;
  copy(&t, w);
  maybe_clear(w, false);
  advance(w, &t);
  r = t + larger(w[0], w[1]) + m.at(1);
}

int main() {
  float h;
  k<<<1, 1>>>();
  cudaMemcpyFromSymbol(&h, r, 4);
  return h != 13;
}
