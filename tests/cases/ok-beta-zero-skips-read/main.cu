#include <vector>
#include <cstdlib>
#include <iostream>
template <typename Status> void verifyCall(Status s, const char *text)
{
    if (s) { std::cerr << text << " returned " << static_cast<int>(s) << std::endl; std::abort(); }
}
#define SAFE(x) verifyCall((x), #x)

__global__ void axpby(int n, float alpha, const float *x, float beta, float *y, const float *bias)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float r = alpha * x[i];
    if (beta != 0.0f) r += beta * y[i];
    y[i] = bias ? r + bias[i] : r;
}

int main()
{
    const int n = 260;
    std::vector<float> h(n, 3.0f);
    float *x, *y;
    SAFE(cudaMalloc(&x, n * sizeof(float)));
    SAFE(cudaMalloc(&y, n * sizeof(float)));
    SAFE(cudaMemcpy(x, h.data(), n * sizeof(float), cudaMemcpyHostToDevice));
    for (int pass = 0; pass < 3; ++pass) axpby<<<3, 128>>>(n, 2.0f, x, pass ? 1.0f : 0.0f, y, nullptr);
    SAFE(cudaMemcpy(h.data(), y, n * sizeof(float), cudaMemcpyDeviceToHost));
    return h[259] != 18.0f;
}
