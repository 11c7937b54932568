#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void rowSum(const float *m, int rows, int cols, float *sum)
{
    const int row = blockIdx.x * blockDim.y + threadIdx.y;
    if (row >= rows) return;
    float acc = 0;
    for (int c = threadIdx.x; c < cols; c += 32) acc += m[row * cols + c];
    for (int o = 16; o > 0; o >>= 1) acc += __shfl_down_sync(0xffffffffu, acc, o);
    if (threadIdx.x == 0) sum[row] = acc;
}

int main()
{
    const int rows = 13, cols = 45;
    std::vector<float> h(rows * cols, 2.0f);
    float *m, *sum, got[rows];
    CU(cudaMalloc(&m, h.size() * sizeof(float)));
    CU(cudaMalloc(&sum, sizeof got));
    CU(cudaMemcpy(m, h.data(), h.size() * sizeof(float), cudaMemcpyHostToDevice));
    rowSum<<<(rows + 3) / 4, dim3(32, 4)>>>(m, rows, cols, sum);
    CU(cudaMemcpy(got, sum, sizeof got, cudaMemcpyDeviceToHost));
    return got[12] != 90.0f;
}
