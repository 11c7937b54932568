#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

struct Brick {
    float v[8][8][8];
    __device__ void put(uint3 at, float x) { v[at.z][at.y][at.x] = x; }
    __device__ float above(uint3 at) const
    {
        return v[(at.z + 1) % 8][at.y][at.x]; // expect: shared-race
    }
};

__global__ void verticalChange(float *field)
{
    __shared__ Brick brick;
    const int i = ((blockIdx.x * 8 + threadIdx.z) * 8 + threadIdx.y) * 8 + threadIdx.x;
    const float here = field[i];
    brick.put(threadIdx, here);
    const float up = brick.above(threadIdx);
    field[i] = up - here;
}

int main()
{
    static float h[4 * 512];
    for (int i = 0; i < 4 * 512; ++i) h[i] = i;
    float *field;
    CU(cudaMalloc(&field, sizeof h));
    CU(cudaMemcpy(field, h, sizeof h, cudaMemcpyHostToDevice));
    verticalChange<<<4, dim3(8, 8, 8)>>>(field);
    CU(cudaMemcpy(h, field, sizeof h, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 4 * 512; ++i)
        if (h[i] != (i % 512 < 448 ? 64 : -448)) return 1;
    return 0;
}
