#include "state.h"

cudaError_t createState(State *s, int n)
{
    s->n = n;
    if (cudaError_t e = cudaMalloc((void **)&s->now, n * sizeof(float))) return e;
    return cudaMalloc((void **)&s->saved, n * sizeof(float));
}

cudaError_t snapshot(const State *s)
{
    return cudaMemcpy(s->saved, s->now, s->n * sizeof(float), cudaMemcpyDeviceToHost); // expect: copy-direction
}
