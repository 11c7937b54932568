#include <thrust/device_vector.h>

__global__ void matvec(const float *A, const float *x, float *y, int rows, int cols)
{
    int c = blockIdx.x * blockDim.x + threadIdx.x;
    int r = blockIdx.y * blockDim.y + threadIdx.y;
    if (r < rows && c < cols)
        y[r] += A[r * cols + c] * x[c]; // expect: global-race
}

template <class V> auto ptr(V &v) { return thrust::raw_pointer_cast(v.data()); }

int main()
{
    const int rows = 60, cols = 200;
    thrust::device_vector<float> A(rows * cols, 0.5f), x(cols, 2.0f), y(rows, 0.0f);
    const dim3 block(32, 4);
    const dim3 grid((cols + block.x - 1) / block.x, (rows + block.y - 1) / block.y);
    matvec<<<grid, block>>>(ptr(A), ptr(x), ptr(y), rows, cols);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    for (int r = 0; r < rows; ++r) {
        const float got = y[r];
        if (got != cols) return 1;
    }
    return 0;
}
