#include <algorithm>
#include <vector>
#include <cstdio>
#include <cstdlib>
#define gpuErrchk(ans) { gpuAssert((ans), __FILE__, __LINE__); }
inline void gpuAssert(cudaError_t code, const char *file, int line, bool abort = true)
{
    if (code != cudaSuccess) {
        fprintf(stderr, "GPUassert: %s %s %d\n", cudaGetErrorString(code), file, line);
        if (abort) exit(code);
    }
}

__global__ void countdown(long *v, long n)
{
    long i = (long)blockIdx.x * blockDim.x + threadIdx.x;
    while (i < n) {
        v[i] = n - i;
        i += (long)gridDim.x * blockDim.x;
    }
}

int main(int argc, char **argv)
{
    const long n = 123457;
    int threads = argc > 1 ? atoi(argv[1]) : 4096;
    threads = std::clamp(threads, 32, 1024);
    const int blocks = std::min<long>(n / threads, 80);
    long *v;
    gpuErrchk(cudaMalloc(&v, n * sizeof(long)));
    countdown<<<blocks, threads>>>(v, n);
    std::vector<long> h(n);
    gpuErrchk(cudaMemcpy(h.data(), v, n * sizeof(long), cudaMemcpyDeviceToHost));
    gpuErrchk(cudaFree(v));
    return h[0] != n || h[n - 1] != 1;
}
