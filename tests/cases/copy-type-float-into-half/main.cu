#include <cuda_fp16.h>

__constant__ half weights[4];

__global__ void second(float *out) { *out = __half2float(weights[1]); }

int main()
{
    float host[4] = {1, 2, 3, 4}, *out;
    cudaMallocHost(&out, sizeof *out);
    cudaMemcpyToSymbol(weights, host, sizeof weights); // expect: copy-type
    second<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 2;
}
