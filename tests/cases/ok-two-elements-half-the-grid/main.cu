#include <vector>
#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * (2 * blockDim.x) + threadIdx.x;
    if (i < n) v[i] *= 2;
    if (i + blockDim.x < n) v[i + blockDim.x] *= 2;
}

int main() {
    const int n = 1900, threads = 256;
    std::vector<float> h(n, 1.25f);
    float *v;
    HANDLE(cudaMalloc(&v, n * sizeof(float)));
    HANDLE(cudaMemcpy(v, h.data(), n * sizeof(float), cudaMemcpyHostToDevice));
    int blocks = n / (2 * threads);
    if (blocks * 2 * threads < n) blocks++;
    twice<<<blocks, threads>>>(v, n);
    HANDLE(cudaMemcpy(h.data(), v, n * sizeof(float), cudaMemcpyDeviceToHost));
    for (float x : h)
        if (x != 2.5f) return 1;
    return 0;
}
