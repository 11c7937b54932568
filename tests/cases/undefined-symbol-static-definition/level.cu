static __device__ int level = 1;
void touch() { int v; cudaMemcpyFromSymbol(&v, level, sizeof v); }
