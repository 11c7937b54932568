#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

template <class T> struct Pinned {
    using value_type = T;
    Pinned() = default;
    template <class U> Pinned(const Pinned<U> &) {}
    T *allocate(std::size_t n) { void *p; ck(cudaMallocHost(&p, n * sizeof(T))); return static_cast<T *>(p); }
    void deallocate(T *p, std::size_t) { cudaFreeHost(p); }
    bool operator==(const Pinned &) const { return true; }
    bool operator!=(const Pinned &) const { return false; }
};

__global__ void triple(int *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 3;
}

int main()
{
    std::vector<int, Pinned<int>> v(700, 2);
    triple<<<6, 128>>>(v.data(), v.size());
    ck(cudaDeviceSynchronize());
    return v.front() != 6 || v.back() != 6;
}
