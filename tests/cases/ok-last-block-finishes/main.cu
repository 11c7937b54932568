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

__device__ unsigned arrived = 0;

__global__ void sumIds(volatile int *partial, int *total)
{
    __shared__ int blockSum;
    __shared__ bool last;
    if (threadIdx.x == 0) blockSum = 0;
    __syncthreads();
    atomicAdd(&blockSum, (int)threadIdx.x);
    __syncthreads();
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = blockSum;
        __threadfence();
        last = atomicInc(&arrived, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (last && threadIdx.x == 0) {
        int s = 0;
        for (int b = 0; b < gridDim.x; b++) s += partial[b];
        *total = s;
    }
}

int main()
{
    int *partial, *total, h;
    gpuErrchk(cudaMalloc(&partial, 20 * sizeof(int)));
    gpuErrchk(cudaMalloc(&total, sizeof(int)));
    sumIds<<<20, 100>>>(partial, total);
    gpuErrchk(cudaMemcpy(&h, total, sizeof h, cudaMemcpyDeviceToHost));
    return h != 20 * 4950;
}
