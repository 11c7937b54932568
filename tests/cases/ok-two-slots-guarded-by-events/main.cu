#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void addInto(int *total, const int *part) { total[threadIdx.x] += part[threadIdx.x]; }

int main()
{
    const int n = 512;
    int *slot[2], *part, *total, h[n];
    cudaEvent_t sent[2];
    cudaStream_t s;
    CU(cudaStreamCreate(&s));
    CU(cudaMalloc(&part, sizeof h));
    CU(cudaMalloc(&total, sizeof h));
    CU(cudaMemsetAsync(total, 0, sizeof h, s));
    for (int k = 0; k < 2; ++k) {
        CU(cudaMallocHost(&slot[k], sizeof h));
        CU(cudaEventCreateWithFlags(&sent[k], cudaEventDisableTiming));
    }
    for (int b = 0; b < 8; ++b) {
        const int k = b & 1;
        if (b >= 2) CU(cudaEventSynchronize(sent[k]));
        for (int i = 0; i < n; ++i) slot[k][i] = b;
        CU(cudaMemcpyAsync(part, slot[k], sizeof h, cudaMemcpyHostToDevice, s));
        CU(cudaEventRecord(sent[k], s));
        addInto<<<1, n, 0, s>>>(total, part);
    }
    CU(cudaMemcpy(h, total, sizeof h, cudaMemcpyDeviceToHost));
    return h[0] != 28 || h[n - 1] != 28;
}
