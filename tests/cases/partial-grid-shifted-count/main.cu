#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

template <class F> __global__ void forEachKernel(int n, F f)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) f(i);
}

template <class F> void forEach(int n, F f)
{
    forEachKernel<<<n >> 7, 128>>>(n, f); // expect: partial-grid
    CU(cudaGetLastError());
}

struct Age {
    int *years;
    __device__ void operator()(int i) const { ++years[i]; }
};

int main()
{
    std::vector<int> h(6000, 30);
    int *years;
    CU(cudaMalloc(&years, h.size() * sizeof(int)));
    CU(cudaMemcpy(years, h.data(), h.size() * sizeof(int), cudaMemcpyHostToDevice));
    forEach(6000, Age{years});
    CU(cudaMemcpy(h.data(), years, h.size() * sizeof(int), cudaMemcpyDeviceToHost));
    return h.back() != 31;
}
