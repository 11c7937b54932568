#include <cstdlib>
#include <iostream>
template <typename Status> void verifyCall(Status s, const char *text)
{
    if (s) { std::cerr << text << " returned " << static_cast<int>(s) << std::endl; std::abort(); }
}
#define SAFE(x) verifyCall((x), #x)

__global__ void negate(float *v) { int i = blockIdx.x * blockDim.x + threadIdx.x; v[i] = -v[i]; }

int main()
{
    const int chunks = 2, per = 8192, n = chunks * per;
    const size_t chunkBytes = per * sizeof(float);
    float *h, *d;
    SAFE(cudaMallocHost(&h, n * sizeof(float)));
    SAFE(cudaMalloc(&d, n * sizeof(float)));
    for (int i = 0; i < n; ++i) h[i] = i;
    cudaStream_t stream[chunks];
    for (int c = 0; c < chunks; ++c) {
        SAFE(cudaStreamCreate(&stream[c]));
        SAFE(cudaMemcpyAsync(d + c * per, h + c * per, chunkBytes, cudaMemcpyHostToDevice, stream[c]));
        negate<<<per / 256, 256, 0, stream[c]>>>(d + c * per);
        SAFE(cudaMemcpyAsync(h + c * per, d + c * chunkBytes, chunkBytes, cudaMemcpyDeviceToHost, stream[c])); // expect: copy-overflow
    }
    SAFE(cudaDeviceSynchronize());
    return h[n - 1] != 1 - n;
}
