float h[4];
__device__ float *p = h; // expect: dynamic-initializer

__global__ void g(float *o) { *o = *p; }

int main() {}
