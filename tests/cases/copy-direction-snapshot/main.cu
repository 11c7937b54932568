#include "state.h"
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void start(float *x) { x[threadIdx.x] = 0.25f * threadIdx.x; }

int main()
{
    State s;
    RT(createState(&s, 400));
    start<<<1, 400>>>(s.now);
    RT(snapshot(&s));
    float probe;
    RT(cudaMemcpy(&probe, s.saved + 100, sizeof probe, cudaMemcpyDeviceToHost));
    return probe != 25.0f;
}
