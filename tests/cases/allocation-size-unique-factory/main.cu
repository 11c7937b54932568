#include <memory>
#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

struct CudaDeleter {
    void operator()(void *p) const noexcept { cudaFree(p); }
};
template <class T> using cuda_ptr = std::unique_ptr<T[], CudaDeleter>;

template <class T> cuda_ptr<T> make_cuda(std::size_t count)
{
    T *p = nullptr;
    ck(cudaMalloc(&p, count)); // expect: allocation-size
    return cuda_ptr<T>(p);
}

__global__ void triangular(long long *t, int n)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k < n) t[k] = 1LL * k * (k + 1) / 2;
}

int main()
{
    constexpr int n = 5000;
    auto t = make_cuda<long long>(n);
    triangular<<<(n + 255) / 256, 256>>>(t.get(), n);
    std::vector<long long> h(n);
    ck(cudaMemcpy(h.data(), t.get(), n * sizeof(long long), cudaMemcpyDeviceToHost));
    return h[100] != 5050;
}
