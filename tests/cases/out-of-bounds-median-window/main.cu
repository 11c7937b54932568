#include <vector>
#include <stdio.h>
#include <stdlib.h>
static void HandleError(cudaError_t err, int line) {
    if (err != cudaSuccess) { printf("%s at line %d\n", cudaGetErrorString(err), line); exit(EXIT_FAILURE); }
}
#define HANDLE(err) (HandleError(err, __LINE__))

__global__ void median3(const unsigned char *src, unsigned char *dst, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= w || y >= h) return;
    unsigned char win[8];
    int k = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            win[k++] = src[min(max(y + dy, 0), h - 1) * w + min(max(x + dx, 0), w - 1)]; // expect: out-of-bounds
    for (int a = 0; a < 5; a++)
        for (int b = a + 1; b < 8; b++)
            if (win[b] < win[a]) { unsigned char t = win[a]; win[a] = win[b]; win[b] = t; }
    dst[y * w + x] = win[4];
}

int main() {
    const int w = 70, h = 50;
    std::vector<unsigned char> img(w * h, 9);
    img[w + 5] = 250;
    unsigned char *src, *dst;
    HANDLE(cudaMalloc(&src, w * h));
    HANDLE(cudaMalloc(&dst, w * h));
    HANDLE(cudaMemcpy(src, img.data(), w * h, cudaMemcpyHostToDevice));
    median3<<<dim3(9, 7), dim3(8, 8)>>>(src, dst, w, h);
    HANDLE(cudaMemcpy(img.data(), dst, w * h, cudaMemcpyDeviceToHost));
    return img[w + 5] != 9;
}
