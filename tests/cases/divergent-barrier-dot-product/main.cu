#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))
const int N = 4096, TPB = 128, BLOCKS = 8;

__global__ void dot(const float *a, const float *b, float *c) {
    __shared__ float cache[TPB];
    float temp = 0;
    for (int tid = threadIdx.x + blockIdx.x * blockDim.x; tid < N; tid += blockDim.x * gridDim.x)
        temp += a[tid] * b[tid];
    cache[threadIdx.x] = temp;
    __syncthreads();
    int i = blockDim.x / 2;
    while (i != 0) {
        if (threadIdx.x < i) {
            cache[threadIdx.x] += cache[threadIdx.x + i];
            __syncthreads(); // expect: divergent-barrier
        }
        i /= 2;
    }
    c[blockIdx.x * TPB + threadIdx.x] = cache[threadIdx.x];
}

int main(void) {
    static float a[N], c[BLOCKS * TPB];
    for (int i = 0; i < N; i++) a[i] = 2;
    float *dev_a, *dev_c, sum = 0;
    HANDLE(cudaMalloc((void **)&dev_a, sizeof a));
    HANDLE(cudaMalloc((void **)&dev_c, sizeof c));
    HANDLE(cudaMemcpy(dev_a, a, sizeof a, cudaMemcpyHostToDevice));
    dot<<<BLOCKS, TPB>>>(dev_a, dev_a, dev_c);
    HANDLE(cudaMemcpy(c, dev_c, sizeof c, cudaMemcpyDeviceToHost));
    for (int b = 0; b < BLOCKS; b++) sum += c[b * TPB];
    return sum != 4.0f * N;
}
