#include <cuda_runtime.h>
void measure(const float *host) {
    float *device;
    cudaMalloc(&device, 1024 * sizeof(float));
    for (size_t bytes = 256; bytes <= 4096; bytes *= 2) cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice);
    cudaFree(device);
}
