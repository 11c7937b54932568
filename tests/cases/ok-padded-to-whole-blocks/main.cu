#include <vector>
#include <cstdlib>
#include <iostream>
template <typename Status> void verifyCall(Status s, const char *text)
{
    if (s) { std::cerr << text << " returned " << static_cast<int>(s) << std::endl; std::abort(); }
}
#define SAFE(x) verifyCall((x), #x)

__global__ void relu(float *a)
{
    float &v = a[blockIdx.x * blockDim.x + threadIdx.x];
    v = fmaxf(v, 0.0f);
}

static size_t roundUp(size_t v, size_t to) { return (v + to - 1) / to * to; }

int main(int argc, char **argv)
{
    const long asked = argc > 1 ? std::atol(argv[1]) : 1234;
    if (asked < 2 || asked > 1000000) return 2;
    const size_t n = asked, padded = roundUp(n, 128);
    std::vector<float> h(n, -2.0f);
    h[1] = 3.0f;
    float *a;
    SAFE(cudaMalloc(&a, padded * sizeof(float)));
    SAFE(cudaMemset(a, 0, padded * sizeof(float)));
    SAFE(cudaMemcpy(a, h.data(), n * sizeof(float), cudaMemcpyHostToDevice));
    relu<<<(n + 127) / 128, 128>>>(a);
    SAFE(cudaMemcpy(h.data(), a, n * sizeof(float), cudaMemcpyDeviceToHost));
    SAFE(cudaFree(a));
    return h[0] != 0.0f || h[1] != 3.0f;
}
