#include <vector>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void visit(unsigned *count, int cells)
{
    int c = blockIdx.x * blockDim.x + threadIdx.x;
    if (c < cells) count[c] += 1;
}

int main()
{
    const int cells = 3000;
    const size_t bytes = cells * sizeof(unsigned);
    std::vector<unsigned> h(cells, 7);
    unsigned *count;
    cudaStream_t s;
    RT(cudaStreamCreate(&s));
    RT(cudaMalloc(&count, bytes));
    RT(cudaMemcpy(count, h.data(), bytes, cudaMemcpyHostToDevice));
    visit<<<12, 256, 0, s>>>(count, cells);
    RT(cudaMemsetAsync(count, bytes, 0, s)); // expect: memset-value
    visit<<<12, 256, 0, s>>>(count, cells);
    RT(cudaMemcpy(h.data(), count, bytes, cudaMemcpyDeviceToHost));
    return h[5] != 1;
}
