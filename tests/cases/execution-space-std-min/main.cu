#include <algorithm>
__global__ void probe(int *out) { *out = std::min(*out + 1, 5); } // expect: execution-space

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
