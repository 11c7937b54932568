#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void embed(float *table, int dim) { table[blockIdx.y * dim + threadIdx.x] = threadIdx.x; }

static void launch(const void *kernel, dim3 grid, dim3 block, void **args)
{
    ck(cudaLaunchKernel(kernel, grid, block, args, 0, nullptr)); // expect: launch-limit
}

int main()
{
    int words = 100000, dim = 32;
    float *table;
    ck(cudaMalloc(&table, sizeof(float) * words * dim));
    void *args[] = {&table, &dim};
    launch((const void *)embed, dim3(1, words), dim3(dim), args);
    std::vector<float> row(dim);
    ck(cudaMemcpy(row.data(), table + (words - 1) * dim, dim * sizeof(float), cudaMemcpyDeviceToHost));
    ck(cudaFree(table));
    return row[31] != 31.0f;
}
