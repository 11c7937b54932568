#include <thrust/device_ptr.h>
#include <thrust/fill.h>
#include <thrust/extrema.h>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void parabola(int *y, int n)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x < n) y[x] += x * (100 - x);
}

int main()
{
    const int n = 101;
    int *raw;
    RT(cudaMalloc(&raw, n * sizeof(int)));
    thrust::device_ptr<int> y(raw);
    thrust::fill(y, y + n, 1);
    y[0] = -5;
    parabola<<<1, 128>>>(raw, n);
    auto top = thrust::max_element(y, y + n);
    const int height = *top, start = y[0];
    const long where = top.get() - raw;
    RT(cudaFree(raw));
    return height != 2501 || where != 50 || start != -5;
}
