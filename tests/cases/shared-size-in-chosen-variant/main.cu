#include <cstdlib>
__global__ void stage(float *out) {
    extern __shared__ float tile[];
    tile[threadIdx.x] = 1;
    out[threadIdx.x] = tile[threadIdx.x];
}
int main(int argc, char **argv) {
    float *out;
    cudaMalloc(&out, 64 * sizeof(float));
    switch (argc > 1 ? atoi(argv[1]) : 1) {
    case 1: stage<<<1, 64, 64 * sizeof(float)>>>(out); break;
    case 7: stage<<<1, 64>>>(out); break; // expect: shared-size
    }
    return cudaDeviceSynchronize() != cudaSuccess;
}
