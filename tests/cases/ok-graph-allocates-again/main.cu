#include <cuda_runtime.h>
__global__ void clear(float *values) { values[threadIdx.x] = 0; }
void twice(cudaGraphExec_t allocating, float *values) {
    cudaGraphLaunch(allocating, 0);
    clear<<<1, 32>>>(values);
    cudaFree(values);
    cudaGraphLaunch(allocating, 0);
    clear<<<1, 32>>>(values);
    cudaFree(values);
}
