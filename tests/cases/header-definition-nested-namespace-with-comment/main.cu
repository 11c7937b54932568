#include "table.cuh"
__global__ void probe(int *out) { *out = sim::detail::table[2]; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    touch();
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 3;
}
