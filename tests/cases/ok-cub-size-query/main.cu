#include <cub/device/device_reduce.cuh>
#include <vector>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void odd(int *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = 2 * i + 1;
}

int main()
{
    const int n = 999;
    int *in, *out, sum = 0;
    RT(cudaMalloc(&in, n * sizeof(int)));
    RT(cudaMalloc(&out, sizeof(int)));
    odd<<<4, 256>>>(in, n);
    void *temp = nullptr;
    size_t tempSize = 0;
    RT(cub::DeviceReduce::Sum(temp, tempSize, in, out, n));
    RT(cudaMalloc(&temp, tempSize));
    RT(cub::DeviceReduce::Sum(temp, tempSize, in, out, n));
    RT(cudaMemcpy(&sum, out, sizeof(int), cudaMemcpyDeviceToHost));
    for (void *p : {temp, (void *)in, (void *)out}) RT(cudaFree(p));
    return sum != n * n;
}
