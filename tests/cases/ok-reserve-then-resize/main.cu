#include <fstream>
#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void multiplesOf(int k, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (n - i > 0) out[i] = k * i;
}

struct Reader {
    std::vector<int> cache = std::vector<int>(4);
    const std::vector<int> &fetch(const int *d, size_t n)
    {
        if (cache.size() < n) cache.resize(n);
        CU(cudaMemcpy(cache.data(), d, n * sizeof(int), cudaMemcpyDeviceToHost));
        return cache;
    }
};

int main()
{
    int n = 0;
    std::ifstream("count.txt") >> n;
    if (n <= 0 || n > 1000000) n = 321;
    int *d;
    CU(cudaMalloc(&d, n * sizeof(int)));
    multiplesOf<<<n / 256 + 1, 256>>>(7, d, n);
    Reader r;
    return r.fetch(d, n)[n - 1] != 7 * (n - 1);
}
