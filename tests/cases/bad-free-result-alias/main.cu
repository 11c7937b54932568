#include <cstdio>
#include <utility>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void pairSums(const int *in, int *out) { out[threadIdx.x] = in[2 * threadIdx.x] + in[2 * threadIdx.x + 1]; }

int main()
{
    int h[256], *a, *b, total;
    for (int i = 0; i < 256; ++i) h[i] = i;
    RT(cudaMalloc(&a, sizeof h));
    RT(cudaMalloc(&b, sizeof h));
    RT(cudaMemcpy(a, h, sizeof h, cudaMemcpyHostToDevice));
    int *result = nullptr;
    for (int n = 128; n >= 1; n /= 2) {
        pairSums<<<1, n>>>(a, b);
        result = b;
        std::swap(a, b);
    }
    RT(cudaMemcpy(&total, result, sizeof total, cudaMemcpyDeviceToHost));
    std::printf("total %d\n", total);
    RT(cudaFree(a));
    RT(cudaFree(b));
    RT(cudaFree(result)); // expect: bad-free
    return total != 32640;
}
