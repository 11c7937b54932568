#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))

extern __shared__ int lows[];
extern __shared__ int highs[]; // expect: shared-alias

__global__ void range(const int *v, int *out) {
    int t = threadIdx.x;
    lows[t] = min(v[2 * t], v[2 * t + 1]);
    highs[t] = max(v[2 * t], v[2 * t + 1]);
    __syncthreads();
    for (int s = blockDim.x / 2; s > 0; s /= 2) {
        if (t < s) {
            lows[t] = min(lows[t], lows[t + s]);
            highs[t] = max(highs[t], highs[t + s]);
        }
        __syncthreads();
    }
    if (t == 0) *out = highs[0] - lows[0];
}

int main() {
    int h[256], *v, *out, spread;
    for (int i = 0; i < 256; i++) h[i] = i - 100;
    HANDLE(cudaMalloc(&v, sizeof h));
    HANDLE(cudaMalloc(&out, sizeof(int)));
    HANDLE(cudaMemcpy(v, h, sizeof h, cudaMemcpyHostToDevice));
    range<<<1, 128, 2 * 128 * sizeof(int)>>>(v, out);
    HANDLE(cudaMemcpy(&spread, out, sizeof(int), cudaMemcpyDeviceToHost));
    return spread != 255;
}
