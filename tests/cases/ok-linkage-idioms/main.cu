#include "shared.cuh"
static struct Loader { void load() { int v = 1; cudaMemcpyToSymbolAsync(base, &v, sizeof v); } } loader;
__global__ void probe(int *out) { *out = later(base) + Counter<int>::get() + width - 4; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    loader.load();
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
