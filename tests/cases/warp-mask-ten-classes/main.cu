#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void logitSum(const float *logits, int classes, float *sum)
{
    const int c = threadIdx.x;
    const unsigned active = __ballot_sync(0xffffffffu, c < classes);
    if (c < classes) {
        float v = logits[blockIdx.x * classes + c];
        for (int d = 16; d > 0; d /= 2)
            v += __shfl_down_sync(active, v, d); // expect: warp-mask
        if (c == 0) sum[blockIdx.x] = v;
    }
}

int main()
{
    const int batch = 6, classes = 10;
    float *logits, *sum;
    ck(cudaMallocHost(&logits, batch * classes * sizeof(float)));
    ck(cudaMallocHost(&sum, batch * sizeof(float)));
    for (int i = 0; i < batch * classes; ++i) logits[i] = 1.0f;
    logitSum<<<batch, 32>>>(logits, classes, sum);
    ck(cudaDeviceSynchronize());
    return sum[5] != 10.0f;
}
