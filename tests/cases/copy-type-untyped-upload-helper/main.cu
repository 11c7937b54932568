#include <array>
#include <cstdio>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

static cudaError_t upload(void *to, const void *from, size_t bytes)
{
    return cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice); // expect: copy-type
}

__global__ void radians(double *angle) { angle[threadIdx.x] *= 3.141592653589793 / 180; }

int main()
{
    std::array<float, 90> degrees;
    for (int i = 0; i < 90; ++i) degrees[i] = 2.0f * (i + 1);
    double *angle, last;
    RT(cudaMalloc(&angle, degrees.size() * sizeof(double)));
    RT(cudaMemset(angle, 0, degrees.size() * sizeof(double)));
    RT(upload(angle, degrees.data(), degrees.size() * sizeof(float)));
    radians<<<1, 90>>>(angle);
    RT(cudaMemcpy(&last, angle + 89, sizeof last, cudaMemcpyDeviceToHost));
    std::printf("%g degrees are %g radians\n", degrees.back(), last);
    RT(cudaFree(angle));
    return !(last > 3.14 && last < 3.15);
}
