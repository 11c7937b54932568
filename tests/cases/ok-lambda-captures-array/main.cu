#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

template <class Body> __global__ void parallelFor(int n, Body body)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) body(i);
}

struct Cubic { float c[4]; };

int main()
{
    const int n = 50;
    const Cubic poly{{1.0f, 0.0f, 2.0f, 1.0f}};
    float *y;
    ck(cudaMalloc(&y, n * sizeof(float)));
    parallelFor<<<1, 64>>>(n, [=] __device__(int i) {
        const float *c = poly.c;
        y[i] = ((c[3] * i + c[2]) * i + c[1]) * i + c[0];
    });
    std::vector<float> h(n);
    ck(cudaMemcpy(h.data(), y, n * sizeof(float), cudaMemcpyDeviceToHost));
    ck(cudaFree(y));
    return h[10] != 1201.0f;
}
