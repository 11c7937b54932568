#include <cooperative_groups.h>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)
namespace cg = cooperative_groups;

__global__ void gapToTop(const int *in, int *out)
{
    auto block = cg::this_thread_block();
    __shared__ int s[128];
    const int t = block.thread_rank(), mine = in[t];
    s[t] = mine;
    block.sync();
    for (int h = 64; h > 0; h >>= 1) {
        if (t < h) s[t] = max(s[t], s[t + h]);
        block.sync();
    }
    const int top = s[0];
    s[t] = top - mine; // expect: shared-race
    block.sync();
    out[t] = s[127 - t];
}

int main()
{
    int *in, *out;
    RT(cudaMallocHost(&in, 128 * sizeof(int)));
    RT(cudaMallocHost(&out, 128 * sizeof(int)));
    for (int i = 0; i < 128; ++i) in[i] = 10 + i;
    gapToTop<<<1, 128>>>(in, out);
    RT(cudaDeviceSynchronize());
    for (int i = 0; i < 128; ++i)
        if (out[i] != i) return 1;
    return 0;
}
