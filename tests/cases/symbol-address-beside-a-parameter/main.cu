#include <cuda_runtime.h>
__constant__ float taps[3];
__global__ void sum(float *out) { *out = taps[0] + taps[1] + taps[2]; }
void upload(const float *values, size_t bytes) {
    cudaMemcpyToSymbol(&taps, values, bytes); // expect: symbol-address
}
int main() {
    float values[3] = {1, 2, 3}, total = 0, *out;
    cudaMalloc(&out, sizeof(float));
    upload(values, sizeof values);
    sum<<<1, 1>>>(out);
    cudaMemcpy(&total, out, sizeof total, cudaMemcpyDeviceToHost);
    return total != 6;
}
