const __constant__ float t[2] = {1, 2};

__global__ void h(float *o) { *o = t[threadIdx.x]; }
