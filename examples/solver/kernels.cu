#include "params.cuh"
#include "solver.h"

#include <utility>

// Advances every inner cell by one time step.
__global__ void step(const float *now, float *next)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < 1 || i >= params.cells - 1)
        return;
    float4 w = *reinterpret_cast<const float4 *>(weights);
    next[i] = now[i] + params.dt * (w.x * now[i - 1] + w.y * now[i] + w.z * now[i + 1] + w.w);
}

float simulate(int cells, int steps)
{
    float *now, *next, middle = 0;
    cudaMalloc(&now, cells * sizeof *now);
    cudaMalloc(&next, cells * sizeof *next);
    cudaMemset(now, 0, cells * sizeof *now);
    cudaMemset(next, 0, cells * sizeof *next);
    for (int i = 0; i < steps; i++) {
        step<<<(cells + 127) / 128, 128>>>(now, next);
        std::swap(now, next);
    }
    cudaMemcpy(&middle, now + cells / 2, sizeof middle, cudaMemcpyDeviceToHost);
    cudaFree(now);
    cudaFree(next);
    return middle;
}
