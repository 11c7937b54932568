#include <vector>
#include <cstdlib>
#include <iostream>
template <typename Status> void verifyCall(Status s, const char *text)
{
    if (s) { std::cerr << text << " returned " << static_cast<int>(s) << std::endl; std::abort(); }
}
#define SAFE(x) verifyCall((x), #x)

__global__ void countSmaller(const int *v, int n, int *rank)
{
    __shared__ int tile[64];
    const int i = blockIdx.x * 64 + threadIdx.x;
    const int mine = i < n ? v[i] : 0;
    int smaller = 0;
    for (int base = 0; base < n; base += 64) {
        const int valid = min(64, n - base);
        if (threadIdx.x < valid) tile[threadIdx.x] = v[base + threadIdx.x];
        __syncthreads();
        for (int k = 0; k < valid; ++k) smaller += tile[k] < mine;
        __syncthreads();
    }
    if (i < n) rank[i] = smaller;
}

int main()
{
    const int n = 45;
    std::vector<int> h(n);
    for (int i = 0; i < n; ++i) h[i] = 500 - i;
    int *v, *rank;
    SAFE(cudaMalloc(&v, n * sizeof(int)));
    SAFE(cudaMalloc(&rank, n * sizeof(int)));
    SAFE(cudaMemcpy(v, h.data(), n * sizeof(int), cudaMemcpyHostToDevice));
    countSmaller<<<(n + 63) / 64, 64>>>(v, n, rank);
    SAFE(cudaMemcpy(h.data(), rank, n * sizeof(int), cudaMemcpyDeviceToHost));
    return h[0] != n - 1 || h[n - 1] != 0;
}
