#include <cuda_runtime.h>
struct Image {
    alignas(8) int pitch;
    int padding, width, height;
    float *pixels;
    void allocate(int w, int h);
    void upload(const float *host);
};
void Image::allocate(int w, int h) {
    width = w, height = h;
    cudaMallocPitch(&pixels, (size_t *)&pitch, width * sizeof(float), height);
    pitch /= sizeof(float);
}
void Image::upload(const float *host) {
    cudaMemcpy2D(pixels, pitch * sizeof(float), host, width * sizeof(float), width * sizeof(float), height,
                 cudaMemcpyHostToDevice);
}
