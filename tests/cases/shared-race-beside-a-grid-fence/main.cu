#include <cuda_runtime.h>
__global__ void total(float *partial, unsigned *tickets) {
    __shared__ float values[64];
    values[threadIdx.x] = 1;
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = values[0] + values[63]; // expect: shared-race
        __threadfence();
        atomicInc(tickets, gridDim.x);
    }
}
void run(float *partial, unsigned *tickets) { total<<<8, 64>>>(partial, tickets); }
