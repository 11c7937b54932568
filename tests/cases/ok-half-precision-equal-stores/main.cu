#include <cuda_fp16.h>
__global__ void fold(half2 *out) {
    __shared__ half2 pairs[128];
    __shared__ half scale;
    scale = __float2half(1.0f);
    pairs[threadIdx.x] = __float2half2_rn(1.0f);
    __syncthreads();
    if (threadIdx.x < 64) out[threadIdx.x] = __hadd2(pairs[threadIdx.x], pairs[threadIdx.x + 64]);
    __syncthreads();
    if (threadIdx.x < 64) out[threadIdx.x] *= __half2half2(scale);
}
int main() {
    half2 *out, first;
    cudaMalloc(&out, 64 * sizeof(half2));
    fold<<<1, 128>>>(out);
    cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
    return __low2float(first) != 2;
}
