namespace m { __device__ int twice(int x) { return x + x; } }
__global__ void second(int *out) { out[1] = m::twice(2); }
void other(int *out) { second<<<1, 1>>>(out); }
