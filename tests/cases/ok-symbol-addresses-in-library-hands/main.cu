#include <cstdio>
#include <vector>

__constant__ char label[8];
__constant__ float weights[2];

__device__ float twice(float x) { return 2 * x; }

__global__ void report(float *out) { *out = twice(weights[1]) + label[0]; }

int main()
{
    printf("%s is at %p, and twice at %p\n", "label", label, (void *)twice);
    std::vector<const void *> symbols(1, label);
    symbols.push_back(weights);
    float ones[2] = {0, 1}, *out;
    for (const void *symbol : symbols)
        cudaMemcpyToSymbol(symbol, ones, sizeof ones);
    cudaMallocHost(&out, sizeof *out);
    report<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 2;
}
