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

__global__ void segmentWork(const int *start, int *out)
{
    __shared__ int item;
    const int first = start[blockIdx.x], last = start[blockIdx.x + 1];
    int acc = 0;
    for (int k = first; k < last; k++) {
        if (threadIdx.x == blockDim.x - 1) item = k * k;
        __syncthreads();
        acc += item;
        __syncthreads();
    }
    out[blockIdx.x * blockDim.x + threadIdx.x] = acc;
}

int main()
{
    int start[4] = {0, 3, 3, 5}, out[3 * 64], *d_start, *d_out;
    gpuErrchk(cudaMalloc(&d_start, sizeof start));
    gpuErrchk(cudaMalloc(&d_out, sizeof out));
    gpuErrchk(cudaMemcpy(d_start, start, sizeof start, cudaMemcpyHostToDevice));
    segmentWork<<<3, 64>>>(d_start, d_out);
    gpuErrchk(cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost));
    return out[0] != 5 || out[64] != 0 || out[128] != 25;
}
