#include <vector>
#include <numeric>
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

__global__ void rowStarts(const int *rowPtr, int *twice, int n)
{
    int r = threadIdx.x + blockIdx.x * blockDim.x;
    if (r < n) twice[r] = 2 * rowPtr[r];
}

int main(int argc, char *argv[])
{
    int n = argc > 1 ? atoi(argv[1]) : 300;
    if (n < 1 || n > 100000) return 2;
    std::vector<int> rowPtr(n + 1), result(n);
    std::iota(rowPtr.begin(), rowPtr.end(), 0);
    int *d_rowPtr, *d_twice;
    gpuErrchk(cudaMalloc(&d_rowPtr, sizeof(int) * n));
    gpuErrchk(cudaMalloc(&d_twice, sizeof(int) * n));
    gpuErrchk(cudaMemcpy(d_rowPtr, &rowPtr[0], sizeof(int) * rowPtr.size(), cudaMemcpyHostToDevice)); // expect: copy-overflow
    rowStarts<<<(n + 63) / 64, 64>>>(d_rowPtr, d_twice, n);
    gpuErrchk(cudaMemcpy(&result[0], d_twice, sizeof(int) * n, cudaMemcpyDeviceToHost));
    cudaFree(d_rowPtr);
    cudaFree(d_twice);
    return result[n - 1] != 2 * (n - 1);
}
