#include <vector>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void leadingSum(const float *m, int ld, float *sum, int rows)
{
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r >= rows) return;
    float4 q = *reinterpret_cast<const float4 *>(m + r * ld); // expect: misaligned-access
    sum[r] = q.x + q.y + q.z + q.w;
}

int main()
{
    const int rows = 100, cols = 30;
    std::vector<float> m(rows * cols, 1.5f), sum(rows);
    float *d_m, *d_sum;
    RT(cudaMalloc(&d_m, m.size() * sizeof(float)));
    RT(cudaMalloc(&d_sum, rows * sizeof(float)));
    RT(cudaMemcpy(d_m, m.data(), m.size() * sizeof(float), cudaMemcpyHostToDevice));
    leadingSum<<<1, 128>>>(d_m, cols, d_sum, rows);
    RT(cudaMemcpy(sum.data(), d_sum, rows * sizeof(float), cudaMemcpyDeviceToHost));
    cudaFree(d_m);
    cudaFree(d_sum);
    return sum[99] != 6.0f;
}
