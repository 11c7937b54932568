#include <thrust/device_vector.h>

__global__ void normalise(float *v, int n, const float *length)
{
    __shared__ float inverse;
    const int gid = blockIdx.x * blockDim.x + threadIdx.x;
    if (gid == 0) inverse = 1.0f / *length;
    __syncthreads();
    if (gid < n)
        v[gid] *= inverse; // expect: unwritten-shared
}

int main()
{
    const int n = 4096;
    thrust::device_vector<float> v(n, 2.0f);
    thrust::device_vector<float> length(1, 128.0f);
    normalise<<<n / 256, 256>>>(v.data().get(), n, length.data().get());
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    for (int i = 0; i < n; i += 256) {
        const float x = v[i];
        if (x != 1.0f / 64) return 1;
    }
    return 0;
}
