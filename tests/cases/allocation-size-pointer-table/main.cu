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

__global__ void gatherHeads(float **channels, float *heads) { heads[threadIdx.x] = channels[threadIdx.x][0]; }

int main()
{
    const int count = 16;
    std::vector<float *> channel(count);
    for (int c = 0; c < count; c++) {
        std::vector<float> samples(100, (float)c);
        gpuErrchk(cudaMalloc(&channel[c], 100 * sizeof(float)));
        gpuErrchk(cudaMemcpy(channel[c], samples.data(), 100 * sizeof(float), cudaMemcpyHostToDevice));
    }
    float **table, *heads, h[count];
    gpuErrchk(cudaMalloc(&table, count * sizeof(float))); // expect: allocation-size
    gpuErrchk(cudaMalloc(&heads, count * sizeof(float)));
    gpuErrchk(cudaMemcpy(table, channel.data(), count * sizeof(float *), cudaMemcpyHostToDevice));
    gatherHeads<<<1, count>>>(table, heads);
    gpuErrchk(cudaMemcpy(h, heads, sizeof h, cudaMemcpyDeviceToHost));
    return h[15] != 15.0f;
}
