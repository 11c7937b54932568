#include <cuda_runtime.h>
struct Options { int uses_weights, points; };
void run(Options *options, const float *weights, void (*tune)(Options *)) {
    float *device;
    cudaMalloc(&device, options->uses_weights == 3 ? options->points * sizeof(float) : 0);
    tune(options);
    if (options->uses_weights == 3 && options->points > 4)
        cudaMemcpy(device, weights, options->points * sizeof(float), cudaMemcpyHostToDevice);
    cudaFree(device);
}
