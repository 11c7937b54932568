#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void accumulate(float *total, const float *batch)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    total[i] += batch[i];
}

int main()
{
    const int len = 1 << 18, batches = 6;
    const size_t bytes = len * sizeof(float);
    float *staging, *batch, *total;
    cudaStream_t s;
    CU(cudaStreamCreate(&s));
    CU(cudaMallocHost(&staging, bytes));
    CU(cudaMalloc(&batch, bytes));
    CU(cudaMalloc(&total, bytes));
    CU(cudaMemsetAsync(total, 0, bytes, s));
    for (int b = 1; b <= batches; ++b) {
        for (int i = 0; i < len; ++i)
            staging[i] = b; // expect: missing-sync
        CU(cudaMemcpyAsync(batch, staging, bytes, cudaMemcpyHostToDevice, s));
        accumulate<<<len / 256, 256, 0, s>>>(total, batch);
    }
    CU(cudaStreamSynchronize(s));
    std::vector<float> h(len);
    CU(cudaMemcpy(h.data(), total, bytes, cudaMemcpyDeviceToHost));
    for (float v : h)
        if (v != 21.0f) return 1;
    return 0;
}
