#include <cooperative_groups.h>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)
namespace cg = cooperative_groups;

__global__ void reverseEach32(int *v)
{
    __shared__ int rows[4][32];
    auto tile = cg::tiled_partition<32>(cg::this_thread_block());
    int *row = rows[tile.meta_group_rank()];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    row[tile.thread_rank()] = v[i];
    tile.sync();
    v[i] = row[31 - tile.thread_rank()];
}

int main()
{
    int *v;
    RT(cudaHostAlloc(&v, 512 * sizeof(int), cudaHostAllocMapped));
    for (int i = 0; i < 512; ++i) v[i] = i;
    reverseEach32<<<4, 128>>>(v);
    RT(cudaStreamSynchronize(0));
    int wrong = 0;
    for (int i = 0; i < 512; ++i) wrong += v[i] != (i ^ 31);
    RT(cudaFreeHost(v));
    return wrong != 0;
}
