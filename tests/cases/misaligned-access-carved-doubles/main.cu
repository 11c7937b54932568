#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void weighted(double *out, int n)
{
    extern __shared__ int pool[];
    int *id = pool;
    double *weight = (double *)&id[n];
    const int t = threadIdx.x;
    id[t] = t;
    weight[t] = 0.5 * t; // expect: misaligned-access
    __syncthreads();
    out[t] = weight[n - 1 - t] + id[n - 1 - t];
}

int main()
{
    const int n = 75;
    double *out, h[n];
    CU(cudaMalloc(&out, sizeof h));
    weighted<<<1, n, n * (sizeof(int) + sizeof(double))>>>(out, n);
    CU(cudaMemcpy(h, out, sizeof h, cudaMemcpyDeviceToHost));
    CU(cudaFree(out));
    return h[0] != 111.0;
}
