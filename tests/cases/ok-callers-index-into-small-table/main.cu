__device__ unsigned counters[17];
__global__ void read_level(unsigned *out, int level) { out[threadIdx.x] = counters[2 * level - 1]++; }
void run(unsigned *out, int level) { read_level<<<1, 1>>>(out, level); }
