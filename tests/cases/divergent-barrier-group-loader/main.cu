#include <cooperative_groups.h>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)
namespace cg = cooperative_groups;

__global__ void addBias(float *act, const float *bias)
{
    cg::thread_block cta = cg::this_thread_block();
    __shared__ float b[32];
    const dim3 t = cta.thread_index();
    if (t.y == 0) {
        b[t.x] = bias[t.x];
        cta.sync(); // expect: divergent-barrier
    }
    act[(blockIdx.x * 8 + t.y) * 32 + t.x] += b[t.x];
}

int main()
{
    const int rows = 64;
    float *act, *bias;
    RT(cudaMallocHost(&act, rows * 32 * sizeof(float)));
    RT(cudaMallocHost(&bias, 32 * sizeof(float)));
    for (int i = 0; i < 32; ++i) bias[i] = i;
    for (int i = 0; i < rows * 32; ++i) act[i] = 1;
    addBias<<<rows / 8, dim3(32, 8)>>>(act, bias);
    RT(cudaDeviceSynchronize());
    for (int i = 0; i < rows * 32; ++i)
        if (act[i] != 1 + i % 32) return 1;
    return 0;
}
