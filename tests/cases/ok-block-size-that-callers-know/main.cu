#include <cuda_runtime.h>
template <int TILE> __global__ void turn(float *out) {
    __shared__ float tile[TILE][TILE];
    tile[threadIdx.y][threadIdx.x] = 1;
    __syncthreads();
    out[(blockIdx.x * TILE + threadIdx.y) * TILE + threadIdx.x] = tile[TILE - 1][threadIdx.x];
}
void run(int tile) {
    float *out;
    cudaMalloc(&out, 4096 * sizeof(float));
    dim3 block(tile, tile);
    if (tile == 16) turn<16><<<4096 / tile / tile, block>>>(out);
    else turn<32><<<4096 / tile / tile, block>>>(out);
    cudaFree(out);
}
