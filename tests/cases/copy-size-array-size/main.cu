#include <array>
__constant__ int primes[4];
__global__ void probe(int *out) { *out = primes[3]; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    std::array<int, 4> host = {2, 3, 5, 7};
    cudaMemcpyToSymbol(primes, host.data(), host.size()); // expect: copy-size
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 7;
}
