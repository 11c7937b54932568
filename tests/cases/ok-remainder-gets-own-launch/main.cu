#include <vector>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void fillIndex(unsigned *v, unsigned first, unsigned n)
{
    unsigned i = first + blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = i ^ (i >> 1);
}

static void grayCodes(unsigned *v, unsigned n)
{
    const unsigned whole = n / 256;
    if (whole) fillIndex<<<whole, 256>>>(v, 0, n);
    if (n % 256) fillIndex<<<1, n % 256>>>(v, whole * 256, n);
}

int main()
{
    const unsigned n = 3000;
    unsigned *v;
    RT(cudaMalloc(&v, n * sizeof *v));
    grayCodes(v, n);
    std::vector<unsigned> h(n);
    RT(cudaMemcpy(h.data(), v, n * sizeof *v, cudaMemcpyDeviceToHost));
    RT(cudaFree(v));
    for (unsigned i = 0; i < n; ++i)
        if (h[i] != (i ^ (i >> 1))) return 1;
    return 0;
}
