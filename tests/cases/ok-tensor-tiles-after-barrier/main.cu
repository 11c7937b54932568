#include <mma.h>
using namespace nvcuda;
__global__ void tiles(float *out) {
    __shared__ __align__(32) float staged[2 * 256];
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
    wmma::fill_fragment(sums, 1.0f);
    wmma::store_matrix_sync(staged + threadIdx.x / 32 * 256, sums, 16, wmma::mem_row_major);
    __syncthreads();
    for (int i = threadIdx.x; i < 512; i += 64) out[i] = staged[(i + 256) % 512];
}
int main() {
    float *out, first = 0;
    cudaMalloc(&out, 512 * sizeof(float));
    tiles<<<1, 64>>>(out);
    cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
    return first != 1;
}
