#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))

__device__ void finish(volatile int *s, int t) {
    for (int step = 32; step > 0; step >>= 1)
        if (t < step) s[t] += s[t + step]; // expect: warp-synchronous
}

__global__ void total(const int *in, int *out) {
    __shared__ int s[256];
    int t = threadIdx.x;
    s[t] = in[t];
    __syncthreads();
    for (int step = 128; step > 32; step >>= 1) {
        if (t < step) s[t] += s[t + step];
        __syncthreads();
    }
    if (t < 32) finish(s, t);
    if (t == 0) *out = s[0];
}

int main() {
    int h[256], sum, *in, *out;
    for (int i = 0; i < 256; i++) h[i] = i;
    HANDLE(cudaMalloc(&in, sizeof h));
    HANDLE(cudaMalloc(&out, sizeof sum));
    HANDLE(cudaMemcpy(in, h, sizeof h, cudaMemcpyHostToDevice));
    total<<<1, 256>>>(in, out);
    HANDLE(cudaMemcpy(&sum, out, sizeof sum, cudaMemcpyDeviceToHost));
    return sum != 32640;
}
