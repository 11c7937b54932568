#include <cuda_runtime.h>
__global__ void count(int *total) { atomicAdd_system(total, 1); }
void together() {
    int *total;
    cudaMallocManaged(&total, sizeof(int));
    *total = 0;
    count<<<4, 64>>>(total);
    for (int seen = *total; !__sync_bool_compare_and_swap(total, seen, seen + 1);) seen = *total;
    cudaDeviceSynchronize();
}
