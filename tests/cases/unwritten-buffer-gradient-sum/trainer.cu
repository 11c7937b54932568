#include "trainer.h"
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void backprop(float *grad, float error, int n)
{
    for (int f = threadIdx.x; f < n; f += blockDim.x) grad[f] += error * f;
}

void Trainer::setup(int features)
{
    n = features;
    ck(cudaMalloc(&grad, n * sizeof(float)));
}

void Trainer::backward(float error)
{
    backprop<<<1, 128>>>(grad, error, n); // expect: unwritten-buffer
}

float Trainer::gradient(int feature) const
{
    float g;
    ck(cudaMemcpy(&g, grad + feature, sizeof g, cudaMemcpyDeviceToHost));
    return g;
}
