#include "body.h"
#include <cuda_runtime.h>

int main()
{
    float *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0.0f;
    const Body bodies[2] = {{7, {1.0f, 2.0f, 3.0f}}, {}};
    run(bodies[0], out);
    return cudaDeviceSynchronize() != cudaSuccess || !(*out == 1.0f);
}
