#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__constant__ int palette[4];

__global__ void colourise(int *px) { px[threadIdx.x] = palette[threadIdx.x % 4]; }

int main()
{
    constexpr int gpus = 2;
    int *px[gpus];
    for (int g = 0; g < gpus; ++g) {
        ck(cudaSetDevice(g));
        ck(cudaMalloc(&px[g], 64 * sizeof(int)));
    }
    const int colours[4] = {0xff0000, 0x00ff00, 0x0000ff, 0xffffff};
    ck(cudaMemcpyToSymbol(palette, colours, sizeof colours)); // expect: wrong-device
    bool good = true;
    for (int g = 0; g < gpus; ++g) {
        ck(cudaSetDevice(g));
        colourise<<<1, 64>>>(px[g]);
        int h[64];
        ck(cudaMemcpy(h, px[g], sizeof h, cudaMemcpyDeviceToHost));
        good = good && h[5] == colours[1];
    }
    return !good;
}
