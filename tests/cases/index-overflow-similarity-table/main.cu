#include <cstdint>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void sameResidue(uint8_t *table, int n)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y;
    if (col >= n) return;
    size_t cell = row * n + col; // expect: index-overflow
    table[cell] = row % 7 == col % 7;
}

int main()
{
    const int n = 50000;
    const size_t cells = size_t(n) * n;
    uint8_t *table, corner = 0;
    CU(cudaMalloc(&table, cells));
    sameResidue<<<dim3((n + 255) / 256, n), 256>>>(table, n);
    CU(cudaMemcpy(&corner, table + cells - 1, 1, cudaMemcpyDeviceToHost));
    CU(cudaFree(table));
    return corner != 1;
}
