#include <vector>
#include <cstdio>
#include <cstdlib>
#define gpuErrchk(ans) { gpuAssert((ans), __FILE__, __LINE__); }
inline void gpuAssert(cudaError_t code, const char *file, int line, bool abort = true)
{
    if (code != cudaSuccess) {
        fprintf(stderr, "GPUassert: %s %s %d\n", cudaGetErrorString(code), file, line);
        if (abort) exit(code);
    }
}

__global__ void mandelbrot(int *iters, int w, int h)
{
    int px = blockIdx.x * blockDim.x + threadIdx.x;
    int py = blockIdx.y * blockDim.y + threadIdx.y;
    if (px >= w && py >= h) return;
    float cr = 3.0f * px / w - 2.0f, ci = 2.0f * py / h - 1.0f, zr = 0, zi = 0;
    int it = 0;
    for (; it < 50 && zr * zr + zi * zi < 4.0f; it++) {
        float t = zr * zr - zi * zi + cr;
        zi = 2 * zr * zi + ci;
        zr = t;
    }
    iters[py * w + px] = it; // expect: out-of-bounds
}

int main()
{
    const int w = 640, h = 500;
    int *d;
    gpuErrchk(cudaMalloc(&d, w * h * sizeof(int)));
    mandelbrot<<<dim3((w + 31) / 32, (h + 15) / 16), dim3(32, 16)>>>(d, w, h);
    std::vector<int> img(w * h);
    gpuErrchk(cudaMemcpy(img.data(), d, w * h * sizeof(int), cudaMemcpyDeviceToHost));
    return img[250 * w + 426] != 50;
}
