#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void butterfly(int *a, int half)
{
    const int t = blockIdx.x * blockDim.x + threadIdx.x;
    const int lo = t / half * 2 * half + t % half, hi = lo + half;
    const int x = a[lo], y = a[hi];
    a[lo] = x + y;
    a[hi] = x - y;
}

int main()
{
    const int n = 2048;
    std::vector<int> h(n, 1);
    int *a;
    ck(cudaMalloc(&a, n * sizeof(int)));
    ck(cudaMemcpy(a, h.data(), n * sizeof(int), cudaMemcpyHostToDevice));
    for (int half = 1; half < n; half <<= 1) butterfly<<<n / 2 / 128, 128>>>(a, half);
    ck(cudaMemcpy(h.data(), a, n * sizeof(int), cudaMemcpyDeviceToHost));
    ck(cudaFree(a));
    return h[0] != n || h[1] != 0 || h[n - 1] != 0;
}
