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

__global__ void locate(const int *haystack, int tiles, int *where)
{
    __shared__ int answer[64];
    const int key = threadIdx.x * 5;
    int at = -1;
    for (int t = 0; t < tiles; t++) {
        for (int j = 0; j < 64; j++)
            if (haystack[t * 64 + j] == key) at = t * 64 + j;
        if (t == threadIdx.x / 12) break;
        __syncthreads(); // expect: divergent-barrier
    }
    answer[threadIdx.x] = at;
    __syncthreads();
    where[threadIdx.x] = answer[63 - threadIdx.x];
}

int main()
{
    std::vector<int> h(512);
    for (int i = 0; i < 512; i++) h[i] = i;
    int *haystack, *where, got[64];
    gpuErrchk(cudaMalloc(&haystack, 512 * sizeof(int)));
    gpuErrchk(cudaMalloc(&where, sizeof got));
    gpuErrchk(cudaMemcpy(haystack, h.data(), 512 * sizeof(int), cudaMemcpyHostToDevice));
    locate<<<1, 64>>>(haystack, 8, where);
    gpuErrchk(cudaMemcpy(got, where, sizeof got, cudaMemcpyDeviceToHost));
    return got[0] != 315 || got[63] != 0;
}
