#include <utility>
#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void diffuse(float *dst, const float *src, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) dst[i] = 0.5f * (src[(i + n - 1) % n] + src[(i + 1) % n]);
}

int main()
{
    const int n = 720;
    std::vector<float> u(n, 10.0f);
    float *field[2];
    for (auto &f : field) ck(cudaMalloc(&f, n * sizeof(float)));
    ck(cudaMemcpy(field[0], u.data(), n * sizeof(float), cudaMemcpyHostToDevice));
    int cur = 0;
    for (int step = 0; step < 10; ++step) {
        diffuse<<<6, 128>>>(field[cur], field[1 - cur], n); // expect: unwritten-buffer
        cur = 1 - cur;
    }
    ck(cudaMemcpy(u.data(), field[1 - cur], n * sizeof(float), cudaMemcpyDeviceToHost));
    for (auto f : field) ck(cudaFree(f));
    return u[300] != 10.0f;
}
