#include <cuda_runtime.h>
__global__ void count(const unsigned char *bytes, int n, unsigned *totals) {
    __shared__ unsigned bins[256];
    bins[threadIdx.x] = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        atomicAdd(&bins[bytes[i]], 1); // expect: shared-race
    __syncthreads();
    atomicAdd(&totals[threadIdx.x], bins[threadIdx.x]);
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
