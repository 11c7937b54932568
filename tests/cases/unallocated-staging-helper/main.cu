#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

template <typename T> void allocate(T *buffer, size_t count)
{
    CU(cudaMalloc(&buffer, count * sizeof(T))); // expect: unallocated
}

__global__ void collatz(unsigned *steps, unsigned n)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    unsigned s = 0;
    for (unsigned long long v = i + 1; v != 1 && s < 1000; ++s) v = v % 2 ? 3 * v + 1 : v / 2;
    steps[i] = s;
}

int main()
{
    std::vector<unsigned> steps(1000);
    unsigned *d_steps = nullptr;
    allocate(d_steps, steps.size());
    collatz<<<4, 256>>>(d_steps, steps.size());
    CU(cudaMemcpy(steps.data(), d_steps, steps.size() * sizeof(unsigned), cudaMemcpyDeviceToHost));
    CU(cudaFree(d_steps));
    return steps[26] != 111;
}
