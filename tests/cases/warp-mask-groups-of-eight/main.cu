#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

template <int G> __global__ void groupMax(const float *score, float *best)
{
    constexpr unsigned mask = (1u << G) - 1;
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = score[i];
    for (int o = G / 2; o > 0; o /= 2)
        v = fmaxf(v, __shfl_xor_sync(mask, v, o, G)); // expect: warp-mask
    if (i % G == 0) best[i / G] = v;
}

int main()
{
    float *score, *best;
    CU(cudaMallocHost(&score, 256 * sizeof(float)));
    CU(cudaMallocHost(&best, 32 * sizeof(float)));
    for (int i = 0; i < 256; ++i) score[i] = i;
    groupMax<8><<<2, 128>>>(score, best);
    CU(cudaDeviceSynchronize());
    for (int g = 0; g < 32; ++g)
        if (best[g] != 8 * g + 7) return 1;
    return 0;
}
