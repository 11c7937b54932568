#include <vector>
#include <cstdlib>
#include <iostream>
template <typename Status> void verifyCall(Status s, const char *text)
{
    if (s) { std::cerr << text << " returned " << static_cast<int>(s) << std::endl; std::abort(); }
}
#define SAFE(x) verifyCall((x), #x)

__device__ void publish(float *slot, float value)
{
    *slot = value;
    __syncthreads(); // expect: divergent-barrier
}

__global__ void minusHead(const float *in, float *out, int n)
{
    __shared__ float s[128];
    const int i = blockIdx.x * 128 + threadIdx.x;
    float v = 0.0f;
    if (i < n) {
        v = in[i];
        publish(&s[threadIdx.x], v);
    }
    out[i] = v - s[0];
}

int main()
{
    const int n = 300, blocks = 3;
    std::vector<float> h(blocks * 128, 5.0f);
    float *in, *out;
    SAFE(cudaMalloc(&in, n * sizeof(float)));
    SAFE(cudaMalloc(&out, h.size() * sizeof(float)));
    SAFE(cudaMemcpy(in, h.data(), n * sizeof(float), cudaMemcpyHostToDevice));
    minusHead<<<blocks, 128>>>(in, out, n);
    SAFE(cudaMemcpy(h.data(), out, h.size() * sizeof(float), cudaMemcpyDeviceToHost));
    return h[299] != 0.0f || h[383] != -5.0f;
}
