#include <memory>
#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

struct Free { void operator()(float *p) const { cudaFree(p); } };
using Owned = std::unique_ptr<float, Free>;

__global__ void norm1(const float *w, int n, float *out)
{
    float s = 0;
    for (int i = 0; i < n; ++i) s += fabsf(w[i]);
    *out = s;
}

struct Model { Owned weights; };

int main()
{
    const std::vector<float> init(64, -0.5f);
    float *raw, *out;
    CU(cudaMalloc(&raw, 64 * sizeof(float)));
    CU(cudaMemset(raw, 0, 64 * sizeof(float)));
    CU(cudaMallocHost(&out, sizeof(float)));
    Owned weights(raw);
    Model model{std::move(weights)};
    CU(cudaMemcpy(weights.get(), init.data(), 64 * sizeof(float), cudaMemcpyHostToDevice)); // expect: unallocated
    norm1<<<1, 1>>>(model.weights.get(), 64, out);
    CU(cudaDeviceSynchronize());
    return *out != 32.0f;
}
