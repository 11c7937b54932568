#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))

__global__ void bump(int *v) { v[blockIdx.x * blockDim.x + threadIdx.x]++; }

int main(void) {
    int *v, first;
    cudaEvent_t done;
    HANDLE(cudaMalloc(&v, 4096 * sizeof(int)));
    HANDLE(cudaMemset(v, 0, 4096 * sizeof(int)));
    HANDLE(cudaEventCreate(&done));
    for (int trial = 0; trial < 3; trial++) {
        bump<<<16, 256>>>(v);
        HANDLE(cudaEventRecord(done, 0)); // expect: use-after-free
        HANDLE(cudaDeviceSynchronize());
        printf("trial %d finished\n", trial);
        HANDLE(cudaEventDestroy(done));
    }
    HANDLE(cudaMemcpy(&first, v, sizeof first, cudaMemcpyDeviceToHost));
    HANDLE(cudaFree(v));
    return first != 3;
}
