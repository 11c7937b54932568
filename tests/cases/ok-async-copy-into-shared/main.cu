#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)
namespace cg = cooperative_groups;

__global__ void foldEnds(const int *in, int *out)
{
    __shared__ int tile[256];
    auto block = cg::this_thread_block();
    cg::memcpy_async(block, tile, in + blockIdx.x * 256, sizeof tile);
    cg::wait(block);
    out[blockIdx.x * 128 + threadIdx.x] = tile[threadIdx.x] + tile[255 - threadIdx.x];
}

int main()
{
    std::vector<int> h(512);
    for (int i = 0; i < 512; ++i) h[i] = i;
    int *in, *out;
    CU(cudaMalloc(&in, 512 * sizeof(int)));
    CU(cudaMalloc(&out, 256 * sizeof(int)));
    CU(cudaMemcpy(in, h.data(), 512 * sizeof(int), cudaMemcpyHostToDevice));
    foldEnds<<<2, 128>>>(in, out);
    CU(cudaMemcpy(h.data(), out, 256 * sizeof(int), cudaMemcpyDeviceToHost));
    return h[0] != 255 || h[255] != 767;
}
