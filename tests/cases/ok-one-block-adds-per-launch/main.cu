#include <vector>
#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))

__global__ void addBatch(const float *x, float *total) {
    __shared__ float s[64];
    const int t = threadIdx.x;
    s[t] = x[t] + x[t + 64];
    __syncthreads();
    if (t < 32) {
        float v = s[t];
        for (int d = 32; d > 0; d >>= 1) {
            if (t < d) v += s[t + d];
            __syncwarp();
            s[t] = v;
            __syncwarp();
        }
        if (t == 0) *total += v;
    }
}

int main() {
    std::vector<float> h(10 * 128, 0.25f);
    float *x, *total, got;
    HANDLE(cudaMalloc(&x, h.size() * sizeof(float)));
    HANDLE(cudaMalloc(&total, sizeof(float)));
    HANDLE(cudaMemset(total, 0, sizeof(float)));
    HANDLE(cudaMemcpy(x, h.data(), h.size() * sizeof(float), cudaMemcpyHostToDevice));
    for (int b = 0; b < 10; b++) addBatch<<<1, 64>>>(x + b * 128, total);
    HANDLE(cudaMemcpy(&got, total, sizeof got, cudaMemcpyDeviceToHost));
    return got != 320.0f;
}
