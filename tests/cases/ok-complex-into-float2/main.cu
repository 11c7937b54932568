#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void quadrant(const float2 *z, unsigned *q, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) q[i] = (z[i].x < 0) + 2 * (z[i].y < 0);
}

int main()
{
    const int n = 150;
    std::vector<float> iq(2 * n, 1.0f);
    iq[2 * n - 1] = -1.0f;
    std::vector<int> result(n);
    float2 *z;
    unsigned *q;
    CU(cudaMalloc(&z, iq.size() * sizeof(float)));
    CU(cudaMalloc(&q, n * sizeof(int)));
    CU(cudaMemcpy(z, iq.data(), n * sizeof(float2), cudaMemcpyDefault));
    quadrant<<<3, 64>>>(z, q, n);
    CU(cudaMemcpy(result.data(), q, n * sizeof(unsigned), cudaMemcpyDefault));
    CU(cudaFree(z));
    CU(cudaFree(q));
    return result[0] != 0 || result[n - 1] != 2;
}
