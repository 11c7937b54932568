#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void products(int *m) { m[blockIdx.x * blockDim.x + threadIdx.x] = (blockIdx.x + 1) * (threadIdx.x + 1); }

static std::vector<int> column(const int *m, int rows, int cols, int which)
{
    std::vector<int> out(rows);
    ck(cudaMemcpy2D(out.data(), sizeof(int), m + which, cols * sizeof(int), sizeof(int), rows, cudaMemcpyDeviceToHost));
    return out;
}

int main()
{
    const int rows = 19, cols = 12;
    int *m;
    ck(cudaMalloc(&m, rows * cols * sizeof(int)));
    products<<<rows, cols>>>(m);
    const auto last = column(m, rows, cols, cols - 1);
    ck(cudaFree(m));
    return last[18] != 19 * 12;
}
