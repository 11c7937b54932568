#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

constexpr int kFar = 1000000;

__global__ void relaxChain(const int *from, int *to, int n)
{
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v >= n) return;
    to[v] = v == 0 ? 0 : min(from[v], from[v - 1] + 1);
}

int main()
{
    const int n = 500;
    int *dist, *next;
    CU(cudaMalloc(&dist, n * sizeof *dist));
    CU(cudaMalloc(&next, n * sizeof *next));
    CU(cudaMemset(dist, kFar, n * sizeof *dist)); // expect: memset-value
    relaxChain<<<2, 256>>>(dist, next, n);
    relaxChain<<<2, 256>>>(next, dist, n);
    std::vector<int> h(n);
    CU(cudaMemcpy(h.data(), dist, n * sizeof *dist, cudaMemcpyDeviceToHost));
    CU(cudaFree(dist));
    CU(cudaFree(next));
    return !(h[1] == 1 && h[400] == kFar);
}
