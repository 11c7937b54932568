#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void rotate(float *v, int n, int by)
{
    extern __shared__ float ring[];
    for (int i = threadIdx.x; i < n; i += blockDim.x) ring[i] = v[i];
    __syncthreads();
    for (int i = threadIdx.x; i < n; i += blockDim.x) v[i] = ring[(i + by) % n];
}

struct Rotator {
    static constexpr int n = 24 * 1024;
    Rotator() { ck(cudaFuncSetAttribute(rotate, cudaFuncAttributeMaxDynamicSharedMemorySize, n * sizeof(float))); }
    void operator()(float *v, int by) const { rotate<<<1, 1024, n * sizeof(float)>>>(v, n, by); }
};

int main()
{
    std::vector<float> h(Rotator::n);
    for (size_t i = 0; i < h.size(); ++i) h[i] = i;
    float *v;
    ck(cudaMalloc(&v, h.size() * sizeof(float)));
    ck(cudaMemcpy(v, h.data(), h.size() * sizeof(float), cudaMemcpyHostToDevice));
    Rotator r;
    r(v, 5);
    ck(cudaMemcpy(h.data(), v, h.size() * sizeof(float), cudaMemcpyDeviceToHost));
    ck(cudaFree(v));
    return h[0] != 5.0f || h.back() != 4.0f;
}
