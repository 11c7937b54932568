#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

struct Wind { float speed, drag; };

__global__ void blow(float *vx, int n, const Wind &wind)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) vx[i] += wind.drag * (wind.speed - vx[i]);
}

int main()
{
    const int n = 450;
    float *vx;
    CU(cudaMalloc(&vx, n * sizeof(float)));
    CU(cudaMemset(vx, 0, n * sizeof(float)));
    Wind breeze{12.0f, 0.25f};
    blow<<<(n + 63) / 64, 64>>>(vx, n, breeze); // expect: host-pointer
    std::vector<float> h(n);
    CU(cudaMemcpy(h.data(), vx, n * sizeof(float), cudaMemcpyDeviceToHost));
    CU(cudaFree(vx));
    return h[449] != 3.0f;
}
