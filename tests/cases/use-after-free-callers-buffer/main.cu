#include <cuda_runtime.h>
__global__ void clear(float *values) { values[threadIdx.x] = 0; }
void finish(float *values) {
    cudaFree(values);
    clear<<<1, 32>>>(values); // expect: use-after-free
}
