#include <vector>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void mirrorRows(const int *in, int *out)
{
    __shared__ int line[32];
    const int row = blockIdx.x * blockDim.y + threadIdx.y;
    line[threadIdx.x] = in[row * 32 + threadIdx.x]; // expect: shared-race
    __syncthreads();
    out[row * 32 + threadIdx.x] = line[31 - threadIdx.x];
}

int main()
{
    const int rows = 40, n = rows * 32;
    std::vector<int> h(n);
    for (int i = 0; i < n; ++i) h[i] = i;
    int *in, *out;
    RT(cudaMalloc(&in, n * sizeof(int)));
    RT(cudaMalloc(&out, n * sizeof(int)));
    RT(cudaMemcpy(in, h.data(), n * sizeof(int), cudaMemcpyHostToDevice));
    mirrorRows<<<rows / 4, dim3(32, 4)>>>(in, out);
    RT(cudaMemcpy(h.data(), out, n * sizeof(int), cudaMemcpyDeviceToHost));
    for (int i = 0; i < n; ++i)
        if (h[i] != (i ^ 31)) return 1;
    return 0;
}
