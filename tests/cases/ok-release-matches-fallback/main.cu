#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)
#include <cstdlib>

struct HostBlock {
    int *p = nullptr;
    bool pinned;
    explicit HostBlock(size_t n) : pinned(cudaMallocHost(&p, n * sizeof(int)) == cudaSuccess)
    {
        if (!pinned) { cudaGetLastError(); p = static_cast<int *>(std::malloc(n * sizeof(int))); }
    }
    ~HostBlock()
    {
        if (pinned) cudaFreeHost(p);
        else std::free(p);
    }
};

__global__ void evens(int *v) { v[threadIdx.x] = 2 * threadIdx.x; }

int main()
{
    HostBlock h(300);
    if (!h.p) return 2;
    int *v;
    RT(cudaMalloc(&v, 300 * sizeof(int)));
    evens<<<1, 300>>>(v);
    RT(cudaMemcpy(h.p, v, 300 * sizeof(int), cudaMemcpyDeviceToHost));
    RT(cudaFree(v));
    return h.p[299] != 598;
}
