#include <fstream>
#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void addTax(float *price, float rate, int count)
{
    int item = blockIdx.x * blockDim.x + threadIdx.x;
    price[item] *= 1.0f + rate; // expect: out-of-bounds
}

static int readCount(const char *path)
{
    std::ifstream in(path);
    int count;
    return (in >> count) && count > 0 ? count : 777;
}

int main()
{
    const int count = readCount("items.txt");
    std::vector<float> price(count, 8.0f);
    const size_t bytes = price.size() * sizeof(float);
    float *d;
    ck(cudaMalloc(&d, bytes));
    ck(cudaMemcpy(d, price.data(), bytes, cudaMemcpyHostToDevice));
    addTax<<<(count - 1) / 192 + 1, 192>>>(d, 0.25f, count);
    ck(cudaMemcpy(price.data(), d, bytes, cudaMemcpyDeviceToHost));
    ck(cudaFree(d));
    return price.back() != 10.0f;
}
