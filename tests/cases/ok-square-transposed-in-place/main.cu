#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

template <class T> __global__ void flip(T *m, int n)
{
    const int c = blockIdx.x * blockDim.x + threadIdx.x;
    const int r = blockIdx.y * blockDim.y + threadIdx.y;
    if (c < n && r < c) {
        const T upper = m[r * n + c];
        m[r * n + c] = m[c * n + r];
        m[c * n + r] = upper;
    }
}

int main()
{
    const int n = 75;
    std::vector<int> h(n * n);
    for (int i = 0; i < n * n; ++i) h[i] = i;
    int *m;
    ck(cudaMalloc(&m, n * n * sizeof(int)));
    ck(cudaMemcpy(m, h.data(), n * n * sizeof(int), cudaMemcpyHostToDevice));
    flip<<<dim3(5, 5), dim3(16, 16)>>>(m, n);
    ck(cudaMemcpy(h.data(), m, n * n * sizeof(int), cudaMemcpyDeviceToHost));
    ck(cudaFree(m));
    for (int i = 0; i < n * n; ++i)
        if (h[i] != i % n * n + i / n) return 1;
    return 0;
}
