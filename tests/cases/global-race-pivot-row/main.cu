#include <vector>
#include <cstdlib>
#include <iostream>
template <typename Status> void verifyCall(Status s, const char *text)
{
    if (s) { std::cerr << text << " returned " << static_cast<int>(s) << std::endl; std::abort(); }
}
#define SAFE(x) verifyCall((x), #x)

__global__ void scaleRow(double *a, int n, int k)
{
    const int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (col < n)
        a[k * n + col] = a[k * n + col] / a[k * n + k]; // expect: global-race
}

int main()
{
    const int n = 1500, k = 3;
    std::vector<double> h(n * n, 8.0);
    h[k * n + k] = 4.0;
    double *a;
    SAFE(cudaMalloc(&a, h.size() * sizeof(double)));
    SAFE(cudaMemcpy(a, h.data(), h.size() * sizeof(double), cudaMemcpyHostToDevice));
    scaleRow<<<(n + 63) / 64, 64>>>(a, n, k);
    SAFE(cudaMemcpy(h.data(), a, h.size() * sizeof(double), cudaMemcpyDeviceToHost));
    for (int c = 0; c < n; ++c)
        if (h[k * n + c] != (c == k ? 1.0 : 2.0)) return 1;
    return 0;
}
