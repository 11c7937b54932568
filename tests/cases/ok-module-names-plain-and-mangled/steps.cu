static __device__ float gain;

__global__ void step(float *out) { *out = gain++; }
