#include "params.cuh"

int main()
{
    float gain = 2, *out;
    cudaMallocHost(&out, sizeof *out);
    cudaMemcpyToSymbol(params, &gain, sizeof gain);
    run(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 2;
}
