#include <vector>
#include <cstdio>
#include <cstdlib>
#define gpuErrchk(ans) { gpuAssert((ans), __FILE__, __LINE__); }
inline void gpuAssert(cudaError_t code, const char *file, int line, bool abort = true)
{
    if (code != cudaSuccess) {
        fprintf(stderr, "GPUassert: %s %s %d\n", cudaGetErrorString(code), file, line);
        if (abort) exit(code);
    }
}

__global__ void subtractRowHead(float *m)
{
    const int row = blockIdx.x * blockDim.y + threadIdx.y;
    float &cell = m[row * 16 + threadIdx.x];
    const float head = __shfl_sync(0x0000ffffu, cell, 0, 16); // expect: warp-mask
    cell -= head;
}

int main()
{
    const int rows = 48;
    std::vector<float> h(rows * 16);
    for (size_t i = 0; i < h.size(); i++) h[i] = i;
    float *m;
    gpuErrchk(cudaMalloc(&m, h.size() * sizeof(float)));
    gpuErrchk(cudaMemcpy(m, h.data(), h.size() * sizeof(float), cudaMemcpyHostToDevice));
    subtractRowHead<<<rows / 8, dim3(16, 8)>>>(m);
    gpuErrchk(cudaMemcpy(h.data(), m, h.size() * sizeof(float), cudaMemcpyDeviceToHost));
    for (size_t i = 0; i < h.size(); i++)
        if (h[i] != i % 16) return 1;
    return 0;
}
