#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

struct Lookup {
    const unsigned char *table;
    __device__ unsigned char operator()(unsigned char v) const { return table[v]; }
};

template <class Op> __global__ void mapPixels(unsigned char *px, size_t count, Op op)
{
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        px[i] = op(px[i]);
}

int main()
{
    std::vector<unsigned char> curve(256), image(640 * 480, 40);
    for (int v = 0; v < 256; ++v) curve[v] = 255 - v;
    unsigned char *px = nullptr;
    ck(cudaMalloc(&px, image.size()));
    ck(cudaMemcpy(px, image.data(), image.size(), cudaMemcpyHostToDevice));
    Lookup op{curve.data()};
    mapPixels<<<60, 256>>>(px, image.size(), op); // expect: host-pointer
    ck(cudaMemcpy(image.data(), px, image.size(), cudaMemcpyDeviceToHost));
    ck(cudaFree(px));
    return image.back() == 215 ? 0 : 1;
}
