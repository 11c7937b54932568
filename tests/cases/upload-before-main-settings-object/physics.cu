#include "physics.h"

static __constant__ float gravity;
static __global__ void drop(float t, float *v) { *v = gravity * t; }

bool setGravity(float g)
{
    return cudaMemcpyToSymbol(gravity, &g, sizeof g) == cudaSuccess; // expect: upload-before-main
}

float speedAfter(float seconds)
{
    float *v, h = -1;
    if (cudaMalloc(&v, sizeof h) != cudaSuccess) return h;
    drop<<<1, 1>>>(seconds, v);
    cudaMemcpy(&h, v, sizeof h, cudaMemcpyDeviceToHost);
    cudaFree(v);
    return h;
}
