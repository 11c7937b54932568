#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void tagBlocks(const int *v, int *out)
{
    __shared__ int base;
    __shared__ bool sawZero;
    base = blockIdx.x * blockDim.x;
    sawZero = false;
    __syncthreads();
    if (v[base + threadIdx.x] == 0) sawZero = true;
    __syncthreads();
    out[blockIdx.x] = sawZero ? -1 : base;
}

int main()
{
    std::vector<int> h(4 * 96, 1);
    h[100] = h[170] = 0;
    int *v, *out, got[4];
    CU(cudaMalloc(&v, h.size() * sizeof(int)));
    CU(cudaMalloc(&out, sizeof got));
    CU(cudaMemcpy(v, h.data(), h.size() * sizeof(int), cudaMemcpyHostToDevice));
    tagBlocks<<<4, 96>>>(v, out);
    CU(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    return got[0] != 0 || got[1] != -1 || got[3] != 288;
}
