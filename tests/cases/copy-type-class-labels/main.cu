#include <vector>
#include <cstdlib>
#include <iostream>
template <typename Status> void verifyCall(Status s, const char *text)
{
    if (s) { std::cerr << text << " returned " << static_cast<int>(s) << std::endl; std::abort(); }
}
#define SAFE(x) verifyCall((x), #x)

__global__ void residual(const float *target, float *r, float guess, int n)
{
    const int i = blockDim.x * blockIdx.x + threadIdx.x;
    if (i < n) r[i] = target[i] - guess;
}

struct Dataset {
    std::vector<int> labels;
};

int main()
{
    Dataset ds;
    for (int i = 0; i < 200; ++i) ds.labels.push_back(i % 10);
    const int n = ds.labels.size();
    float *target, *r;
    SAFE(cudaMalloc(&target, n * sizeof(float)));
    SAFE(cudaMalloc(&r, n * sizeof(float)));
    SAFE(cudaMemcpy(target, ds.labels.data(), n * sizeof(float), cudaMemcpyHostToDevice)); // expect: copy-type
    residual<<<(n + 31) / 32, 32>>>(target, r, 1.0f, n);
    std::vector<float> out(n);
    SAFE(cudaMemcpy(out.data(), r, n * sizeof(float), cudaMemcpyDeviceToHost));
    SAFE(cudaFree(target));
    SAFE(cudaFree(r));
    return out[7] == 6.0f ? 0 : 1;
}
