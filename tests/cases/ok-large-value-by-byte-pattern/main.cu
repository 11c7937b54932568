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

__global__ void cheapest(int *best, int goods, int offers)
{
    int o = blockIdx.x * blockDim.x + threadIdx.x;
    if (o < offers) atomicMin(&best[o % goods], 1000 - o);
}

int main()
{
    const int capacity = 256, goods = 10;
    int *best;
    gpuErrchk(cudaMalloc(&best, capacity << 2));
    gpuErrchk(cudaMemset(best, 0x3f, capacity << 2));
    cheapest<<<4, 128>>>(best, goods, 500);
    std::vector<int> h(goods + 1);
    gpuErrchk(cudaMemcpy(h.data(), best, h.size() * sizeof(int), cudaMemcpyDeviceToHost));
    gpuErrchk(cudaFree(best));
    return h[9] != 501 || h[goods] != 0x3f3f3f3f;
}
