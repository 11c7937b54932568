#include <algorithm>
#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))
#define NUM 256

__global__ void bitonic(int *values) {
    __shared__ int s[NUM];
    const unsigned tid = threadIdx.x;
    s[tid] = values[tid];
    __syncthreads();
    for (unsigned k = 2; k <= NUM; k *= 2)
        for (unsigned j = k / 2; j > 0; j /= 2) {
            unsigned other = tid ^ j;
            if (other > tid && ((tid & k) == 0) == (s[tid] > s[other])) {
                int t = s[tid]; s[tid] = s[other]; s[other] = t;
            }
            __syncthreads();
        }
    values[tid] = s[tid];
}

int main() {
    int h[NUM], *d;
    for (int i = 0; i < NUM; i++) h[i] = i * 77 % NUM;
    HANDLE(cudaMalloc(&d, sizeof h));
    HANDLE(cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice));
    bitonic<<<1, NUM>>>(d);
    HANDLE(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
    cudaFree(d);
    return !std::is_sorted(h, h + NUM);
}
