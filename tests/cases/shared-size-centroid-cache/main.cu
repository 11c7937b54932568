#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void nearest(const float *x, int n, const float *centres, int k, int *label)
{
    extern __shared__ float c[];
    for (int j = threadIdx.x; j < k; j += blockDim.x) c[j] = centres[j];
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x, best = 0;
    if (i >= n) return;
    for (int j = 1; j < k; ++j)
        if (fabsf(x[i] - c[j]) < fabsf(x[i] - c[best])) best = j;
    label[i] = best;
}

struct KMeans {
    int n = 600, k = 600;
    float *points;
    int *label;
    void fit(const std::vector<float> &h)
    {
        CU(cudaMalloc(&points, n * sizeof(float)));
        CU(cudaMalloc(&label, n * sizeof(int)));
        CU(cudaMemcpy(points, h.data(), n * sizeof(float), cudaMemcpyHostToDevice));
    }
    void assign() { nearest<<<(n + 127) / 128, 128>>>(points, n, points, k, label); } // expect: shared-size
};

int main()
{
    std::vector<float> h(600);
    for (int i = 0; i < 600; ++i) h[i] = i;
    KMeans km;
    km.fit(h);
    km.assign();
    int l;
    CU(cudaMemcpy(&l, km.label + 590, sizeof l, cudaMemcpyDeviceToHost));
    return l != 590;
}
