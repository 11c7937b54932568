#include "params.cuh"
#include "solver.h"

__constant__ float weights[4];

void configure(int cells, float dt)
{
    Params host = {cells, dt, 10.0, {0.0f, -9.81f, 0.0f}};
    cudaMemcpyToSymbol(params, &host, sizeof host);

    const float stencil[4] = {1.0f, -2.0f, 1.0f, 0.5f};
    cudaMemcpyToSymbol(&weights, stencil, sizeof stencil);
}
