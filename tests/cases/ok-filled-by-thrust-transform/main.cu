#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform.h>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

struct Half {
    __host__ __device__ float operator()(int i) const { return 0.5f * i; }
};

__global__ void plusOne(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] += 1.0f;
}

int main()
{
    const int n = 640;
    float *v, last;
    ck(cudaMalloc(&v, n * sizeof(float)));
    thrust::counting_iterator<int> zero(0);
    thrust::transform(thrust::device, zero, zero + n, v, Half{});
    plusOne<<<5, 128>>>(v, n);
    ck(cudaMemcpy(&last, &v[n - 1], sizeof last, cudaMemcpyDeviceToHost));
    ck(cudaFree(v));
    return last != 320.5f;
}
