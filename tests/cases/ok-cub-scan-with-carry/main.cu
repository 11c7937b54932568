#include <cub/block/block_scan.cuh>
#include <vector>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void runningTotal(int *v, int n)
{
    using Scan = cub::BlockScan<int, 128>;
    __shared__ Scan::TempStorage temp;
    int carry = 0;
    for (int base = 0; base < n; base += 128) {
        const int i = base + threadIdx.x;
        int x = i < n ? v[i] : 0, tileSum;
        Scan(temp).InclusiveSum(x, x, tileSum);
        if (i < n) v[i] = x + carry;
        carry += tileSum;
        __syncthreads();
    }
}

int main()
{
    std::vector<int> h(700, 3);
    int *v;
    RT(cudaMalloc(&v, h.size() * sizeof(int)));
    RT(cudaMemcpy(v, h.data(), h.size() * sizeof(int), cudaMemcpyHostToDevice));
    runningTotal<<<1, 128>>>(v, h.size());
    RT(cudaMemcpy(h.data(), v, h.size() * sizeof(int), cudaMemcpyDeviceToHost));
    return h.back() != 2100;
}
