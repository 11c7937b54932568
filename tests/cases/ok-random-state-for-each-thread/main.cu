#include <curand_kernel.h>
__global__ void seed(curandState *states) { curand_init(7, threadIdx.x, 0, &states[threadIdx.x]); }
__global__ void draw(curandState *states, float *out) {
    out[threadIdx.x] = curand_uniform(&states[threadIdx.x]);
}
int main() {
    curandState *states;
    float *out, first[2];
    cudaMalloc(&states, 64 * sizeof(curandState));
    cudaMalloc(&out, 64 * sizeof(float));
    seed<<<1, 64>>>(states);
    draw<<<1, 64>>>(states, out);
    cudaMemcpy(first, out, sizeof first, cudaMemcpyDeviceToHost);
    return first[0] == first[1];
}
