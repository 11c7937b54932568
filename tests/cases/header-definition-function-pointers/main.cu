#include "operations.cuh"

int main()
{
    float *out;
    cudaMallocHost(&out, sizeof *out);
    run(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 6 || sizeof operations != 2 * sizeof(void *);
}
