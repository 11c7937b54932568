#include "options.h"
#include <cuda_runtime.h>

int main()
{
    float *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0.0f;
    run(Options(), out);
    return cudaDeviceSynchronize() != cudaSuccess || !(*out == 1.0f);
}
