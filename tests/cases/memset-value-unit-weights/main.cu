#include <vector>
#include <cstdlib>
#include <iostream>
template <typename Status> void verifyCall(Status s, const char *text)
{
    if (s) { std::cerr << text << " returned " << static_cast<int>(s) << std::endl; std::abort(); }
}
#define SAFE(x) verifyCall((x), #x)

struct Filter {
    float *weight = nullptr;
    unsigned particles = 0;
    void reset(unsigned count)
    {
        particles = count;
        SAFE(cudaMalloc(&weight, count * sizeof(float)));
        SAFE(cudaMemset(weight, 1.0f, count * sizeof(float))); // expect: memset-value
    }
};

__global__ void reweigh(Filter f, float likelihood)
{
    unsigned p = blockIdx.x * blockDim.x + threadIdx.x;
    if (p < f.particles) f.weight[p] *= likelihood;
}

int main()
{
    Filter f;
    f.reset(2000);
    reweigh<<<8, 256>>>(f, 0.75f);
    std::vector<float> w(f.particles);
    SAFE(cudaMemcpy(w.data(), f.weight, w.size() * sizeof(float), cudaMemcpyDeviceToHost));
    return w[0] != 0.75f;
}
