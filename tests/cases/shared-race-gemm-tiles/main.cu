#include <vector>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)
#define TS 16

__global__ void gram(const float *A, float *C, int n)
{
    __shared__ float2 tile[TS][TS];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * TS + ty, col = blockIdx.x * TS + tx;
    float acc = 0;
    for (int k0 = 0; k0 < n; k0 += TS) {
        tile[ty][tx] = make_float2(A[row * n + k0 + tx], A[(k0 + ty) * n + col]); // expect: shared-race
        __syncthreads();
        for (int k = 0; k < TS; ++k) acc += tile[ty][k].x * tile[k][tx].y;
    }
    C[row * n + col] = acc;
}

int main()
{
    const int n = 128;
    std::vector<float> a(n * n), c(n * n);
    for (int i = 0; i < n * n; ++i) a[i] = i % 5;
    float *A, *C;
    RT(cudaMalloc(&A, n * n * sizeof(float)));
    RT(cudaMalloc(&C, n * n * sizeof(float)));
    RT(cudaMemcpy(A, a.data(), n * n * sizeof(float), cudaMemcpyHostToDevice));
    gram<<<dim3(n / TS, n / TS), dim3(TS, TS)>>>(A, C, n);
    RT(cudaMemcpy(c.data(), C, n * n * sizeof(float), cudaMemcpyDeviceToHost));
    for (int i = 0; i < n * n; ++i) {
        float want = 0;
        for (int k = 0; k < n; ++k) want += a[i / n * n + k] * a[k * n + i % n];
        if (c[i] != want) return 1;
    }
    return 0;
}
