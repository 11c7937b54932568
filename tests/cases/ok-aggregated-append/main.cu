#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void keepPositive(const int *in, int n, int *out, int *count)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32;
    const bool keep = i < n && in[i] > 0;
    const unsigned mask = __ballot_sync(0xffffffff, keep);
    if (!keep) return;
    const int leader = __ffs(mask) - 1;
    int base = 0;
    if (lane == leader) base = atomicAdd(count, __popc(mask));
    base = __shfl_sync(mask, base, leader);
    out[base + __popc(mask & ((1u << lane) - 1))] = in[i];
}

int main()
{
    const int n = 900;
    std::vector<int> h(n);
    for (int i = 0; i < n; ++i) h[i] = i % 3 ? -1 : 5;
    int *in, *out, *count, kept;
    CU(cudaMalloc(&in, n * sizeof(int)));
    CU(cudaMalloc(&out, n * sizeof(int)));
    CU(cudaMalloc(&count, sizeof(int)));
    CU(cudaMemset(count, 0, sizeof(int)));
    CU(cudaMemcpy(in, h.data(), n * sizeof(int), cudaMemcpyHostToDevice));
    keepPositive<<<8, 128>>>(in, n, out, count);
    CU(cudaMemcpy(&kept, count, sizeof kept, cudaMemcpyDeviceToHost));
    CU(cudaMemcpy(h.data(), out, kept * sizeof(int), cudaMemcpyDeviceToHost));
    return kept != 300 || h[299] != 5;
}
