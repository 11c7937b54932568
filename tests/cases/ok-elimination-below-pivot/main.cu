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

__global__ void eliminate(double *a, int n, int k)
{
    int c = k + 1 + blockIdx.x * blockDim.x + threadIdx.x;
    int r = k + 1 + blockIdx.y * blockDim.y + threadIdx.y;
    if (r < n && c < n) a[r * n + c] -= a[r * n + k] * a[k * n + c] / a[k * n + k];
}

int main()
{
    const int n = 40;
    std::vector<double> h(n * n);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) h[r * n + c] = 1 + (r < c ? r : c);
    double *a;
    gpuErrchk(cudaMalloc(&a, n * n * sizeof(double)));
    gpuErrchk(cudaMemcpy(a, h.data(), n * n * sizeof(double), cudaMemcpyHostToDevice));
    for (int k = 0; k < n - 1; k++) {
        const int tiles = (n - k - 1 + 15) / 16;
        eliminate<<<dim3(tiles, tiles), dim3(16, 16)>>>(a, n, k);
    }
    gpuErrchk(cudaMemcpy(h.data(), a, n * n * sizeof(double), cudaMemcpyDeviceToHost));
    return h.back() != 1.0;
}
