#include <algorithm>
#include <memory>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void decay(float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) w[i] *= 0.5f;
}

struct Layer {
    std::shared_ptr<float> weights;
    int n;
    Layer(int inputs, int outputs) : n(inputs * outputs)
    {
        float *p;
        ck(cudaMalloc(&p, n * sizeof(float)));
        weights.reset(p, [](float *q) { cudaFree(q); });
        std::fill_n(weights.get(), n, 1.0f); // expect: device-pointer
    }
};

int main()
{
    Layer fc(20, 30);
    decay<<<5, 128>>>(fc.weights.get(), fc.n);
    float w;
    ck(cudaMemcpy(&w, fc.weights.get(), sizeof w, cudaMemcpyDeviceToHost));
    return w != 0.5f;
}
