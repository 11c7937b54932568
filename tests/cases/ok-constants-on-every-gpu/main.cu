#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__constant__ float scale;
__global__ void scaled(float *v) { v[threadIdx.x] = scale * threadIdx.x; }

struct OnDevice {
    int previous;
    explicit OnDevice(int d) { ck(cudaGetDevice(&previous)); ck(cudaSetDevice(d)); }
    ~OnDevice() { cudaSetDevice(previous); }
};

int main()
{
    int count = 0;
    ck(cudaGetDeviceCount(&count));
    if (count > 8) count = 8;
    float *v[8];
    const float factor = 2.5f;
    for (int d = 0; d < count; ++d) {
        OnDevice here(d);
        ck(cudaMemcpyToSymbol(scale, &factor, sizeof factor));
        ck(cudaMalloc(&v[d], 32 * sizeof(float)));
    }
    for (int d = count - 1; d >= 0; --d) {
        OnDevice here(d);
        float h[32];
        scaled<<<1, 32>>>(v[d]);
        ck(cudaMemcpy(h, v[d], sizeof h, cudaMemcpyDeviceToHost));
        if (h[4] != 10.0f) return 1;
    }
    return 0;
}
