#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void relativeToFirst(const int *stamp, int *delta)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int lane = threadIdx.x & 31;
    const int mine = stamp[i];
    if (lane == 0) {
        delta[i] = 0;
    } else {
        const int first = __shfl_sync(0xfffffffeu, mine, 0); // expect: warp-mask
        delta[i] = mine - first;
    }
}

int main()
{
    int h[256], *stamp, *delta;
    for (int i = 0; i < 256; ++i) h[i] = 1000 + 2 * i;
    CU(cudaMalloc(&stamp, sizeof h));
    CU(cudaMalloc(&delta, sizeof h));
    CU(cudaMemcpy(stamp, h, sizeof h, cudaMemcpyHostToDevice));
    relativeToFirst<<<4, 64>>>(stamp, delta);
    CU(cudaMemcpy(h, delta, sizeof h, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 256; ++i)
        if (h[i] != 2 * (i % 32)) return 1;
    return 0;
}
