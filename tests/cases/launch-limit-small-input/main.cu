#include <thrust/device_vector.h>

__global__ void clampAll(float *v, size_t n, float top)
{
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        v[i] = fminf(v[i], top);
}

struct LaunchShape {
    unsigned blocks, threads;
    static LaunchShape forItems(size_t n) { return {unsigned(n / 512), 512}; }
};

void clampTo(thrust::device_vector<float> &v, float top)
{
    const LaunchShape shape = LaunchShape::forItems(v.size());
    clampAll<<<shape.blocks, shape.threads>>>(thrust::raw_pointer_cast(v.data()), v.size(), top); // expect: launch-limit
}

int main()
{
    thrust::device_vector<float> bias(10, 9.0f);
    clampTo(bias, 6.0f);
    if (cudaGetLastError() != cudaSuccess) return 1;
    const float got = bias[3];
    return got != 6.0f;
}
