#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void produce(int *v, int value) { v[threadIdx.x] = value; }

int main()
{
    constexpr int chunks = 5, len = 256;
    int *d, *h;
    cudaStream_t s;
    cudaEvent_t landed[chunks];
    CU(cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking));
    CU(cudaMalloc(&d, len * sizeof(int)));
    CU(cudaMallocHost(&h, chunks * len * sizeof(int)));
    for (int c = 0; c < chunks; ++c) {
        CU(cudaEventCreate(&landed[c]));
        produce<<<1, len, 0, s>>>(d, c);
        CU(cudaMemcpyAsync(h + c * len, d, len * sizeof(int), cudaMemcpyDeviceToHost, s));
        CU(cudaEventRecord(landed[c], s));
    }
    long total = 0;
    for (int c = 0; c < chunks; ++c) {
        CU(cudaEventSynchronize(landed[c]));
        for (int i = 0; i < len; ++i) total += h[c * len + i];
    }
    return total != 10 * len;
}
