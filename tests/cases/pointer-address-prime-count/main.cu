#include <stdio.h>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__device__ bool isPrime(int v)
{
    for (int d = 2; d * d <= v; d++)
        if (v % d == 0) return false;
    return v > 1;
}

__global__ void countPrimes(int limit, unsigned long long *count)
{
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v < limit && isPrime(v)) atomicAdd(count, 1ULL);
}

int main()
{
    unsigned long long count = 0, *dev_count;
    RT(cudaMalloc((void **)&dev_count, sizeof(count)));
    RT(cudaMemcpy(dev_count, &count, sizeof(count), cudaMemcpyHostToDevice));
    countPrimes<<<40, 256>>>(10000, dev_count);
    RT(cudaMemcpy(&count, &dev_count, sizeof(count), cudaMemcpyDeviceToHost)); // expect: pointer-address
    printf("%llu primes\n", count);
    RT(cudaFree(dev_count));
    return count != 1229;
}
