#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))

__global__ void prescan(int *data, int n) {
    extern __shared__ int temp[];
    int thid = threadIdx.x, offset = 1;
    temp[2 * thid] = data[2 * thid];
    temp[2 * thid + 1] = data[2 * thid + 1];
    for (int d = n >> 1; d > 0; d >>= 1) {
        __syncthreads();
        if (thid < d) temp[offset * (2 * thid + 2) - 1] += temp[offset * (2 * thid + 1) - 1];
        offset *= 2;
    }
    if (thid == 0) temp[n - 1] = 0;
    for (int d = 1; d < n; d *= 2) {
        offset >>= 1;
        __syncthreads();
        if (thid < d) {
            int ai = offset * (2 * thid + 1) - 1, bi = ai + offset, t = temp[ai];
            temp[ai] = temp[bi];
            temp[bi] += t;
        }
    }
    __syncthreads();
    data[2 * thid] = temp[2 * thid];
    data[2 * thid + 1] = temp[2 * thid + 1];
}

int main() {
    int h[512], *d;
    for (int i = 0; i < 512; i++) h[i] = 2;
    HANDLE(cudaMalloc(&d, sizeof h));
    HANDLE(cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice));
    prescan<<<1, 256, sizeof h>>>(d, 512);
    HANDLE(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
    return h[0] != 0 || h[511] != 1022;
}
