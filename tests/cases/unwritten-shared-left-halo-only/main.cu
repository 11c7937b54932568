#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}
constexpr int B = 64;

__global__ void smooth(const float *in, float *out)
{
    __shared__ float t[B + 2];
    const int i = blockIdx.x * B + threadIdx.x, l = threadIdx.x + 1;
    t[l] = in[i];
    if (threadIdx.x == 0) t[0] = in[max(i - 1, 0)];
    __syncthreads();
    out[i] = 0.25f * t[l - 1] + 0.5f * t[l] + 0.25f * t[l + 1]; // expect: unwritten-shared
}

int main()
{
    const int n = 10 * B;
    std::vector<float> h(n, 4.0f);
    float *in, *out;
    ck(cudaMalloc(&in, n * sizeof(float)));
    ck(cudaMalloc(&out, n * sizeof(float)));
    ck(cudaMemcpy(in, h.data(), n * sizeof(float), cudaMemcpyHostToDevice));
    smooth<<<n / B, B>>>(in, out);
    ck(cudaMemcpy(h.data(), out, n * sizeof(float), cudaMemcpyDeviceToHost));
    for (float v : h)
        if (v != 4.0f) return 1;
    return 0;
}
