#include "scale.cuh"
__global__ void probe(int *out) { *out = Scaler{}.apply(1); }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    Scaler::set(1);
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
