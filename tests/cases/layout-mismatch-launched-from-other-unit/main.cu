#include "step.cuh"

int main()
{
    float *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0.0f;
    Range<float> *range;
    cudaMallocHost(&range, sizeof *range);
    range->first = 1.0f;
    step<<<1, 1>>>(range, out);
    return cudaDeviceSynchronize() != cudaSuccess || !(*out == 1.0f);
}
