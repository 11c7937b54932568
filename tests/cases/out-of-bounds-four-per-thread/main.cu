#include <vector>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

template <int ITEMS> __global__ void quantise(signed char *q, int n)
{
    const int first = (blockIdx.x * blockDim.x + threadIdx.x) * ITEMS;
    if (first >= n) return;
#pragma unroll
    for (int k = 0; k < ITEMS; ++k)
        q[first + k] = (first + k) % 127; // expect: out-of-bounds
}

int main()
{
    const int n = 10001, perBlock = 4 * 128;
    signed char *q;
    RT(cudaMalloc(&q, n));
    quantise<4><<<(n + perBlock - 1) / perBlock, 128>>>(q, n);
    std::vector<signed char> h(n);
    RT(cudaMemcpy(h.data(), q, n, cudaMemcpyDeviceToHost));
    RT(cudaFree(q));
    for (int i = 0; i < n; ++i)
        if (h[i] != i % 127) return 1;
    return 0;
}
