#include "limits.cuh"

namespace audio {
__device__ int ceiling;
__global__ void clip(int sample, int *out) { *out = min(sample, ceiling); }

int limit(int sample)
{
    int *out, h = 0;
    if (cudaMalloc(&out, sizeof h) != cudaSuccess) return -1;
    clip<<<1, 1>>>(sample, out);
    cudaMemcpy(&h, out, sizeof h, cudaMemcpyDeviceToHost);
    cudaFree(out);
    return h;
}
}
