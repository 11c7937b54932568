#include <cuda_runtime.h>
__global__ void count(const unsigned char *bytes, int n, unsigned *totals) {
    __shared__ unsigned bins[8 * 256];
    unsigned *own = bins + threadIdx.x / 32 * 256;
    for (int bin = threadIdx.x % 32; bin < 256; bin += 32) own[bin] = 0;
    __syncwarp();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        atomicAdd(&own[bytes[i]], 1);
    __syncwarp();
    for (int bin = threadIdx.x % 32; bin < 256; bin += 32) atomicAdd(&totals[bin], own[bin]);
}
int main() {
    unsigned char *bytes;
    unsigned *totals, zeros = 0;
    cudaMalloc(&bytes, 4096);
    cudaMalloc(&totals, 256 * sizeof(unsigned));
    cudaMemset(bytes, 0, 4096);
    cudaMemset(totals, 0, 256 * sizeof(unsigned));
    count<<<4, 256>>>(bytes, 4096, totals);
    cudaMemcpy(&zeros, totals, sizeof zeros, cudaMemcpyDeviceToHost);
    return zeros != 4096;
}
