#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__device__ __forceinline__ int warpSum(int v)
{
#pragma unroll
    for (int o = 16; o; o >>= 1) v += __shfl_xor_sync(~0u, v, o);
    return v;
}

template <int WARPS> __global__ void popcount(const unsigned *words, int *bits)
{
    __shared__ int perWarp[WARPS];
    const int v = warpSum(__popc(words[threadIdx.x]));
    if (threadIdx.x % 32 == 0) perWarp[threadIdx.x / 32] = v;
    __syncwarp();
    if (threadIdx.x == 0) {
        int total = 0;
        for (int w = 0; w < WARPS; ++w) total += perWarp[w]; // expect: shared-race
        *bits = total;
    }
}

int main()
{
    unsigned *words;
    int *bits, h;
    CU(cudaMalloc(&words, 512 * sizeof(unsigned)));
    CU(cudaMemset(words, 0xff, 512 * sizeof(unsigned)));
    CU(cudaMalloc(&bits, sizeof h));
    popcount<16><<<1, 512>>>(words, bits);
    CU(cudaMemcpy(&h, bits, sizeof h, cudaMemcpyDeviceToHost));
    return h != 512 * 32;
}
