#include <cstdio>
#include <cstdlib>
#define gpuErrchk(ans) { gpuAssert((ans), __FILE__, __LINE__); }
inline void gpuAssert(cudaError_t code, const char *file, int line, bool abort = true)
{
    if (code != cudaSuccess) {
        fprintf(stderr, "GPUassert: %s %s %d\n", cudaGetErrorString(code), file, line);
        if (abort) exit(code);
    }
}
#define DEGREE 100

__global__ void horner(const float *coef, float *y, float x)
{
    __shared__ float c[DEGREE];
    if (threadIdx.x < DEGREE) c[threadIdx.x] = coef[threadIdx.x];
    __syncthreads();
    float acc = 0.f;
    for (int k = DEGREE - 1; k >= 0; k--)
        acc = acc * x + c[k]; // expect: unwritten-shared
    y[blockIdx.x * blockDim.x + threadIdx.x] = acc + threadIdx.x;
}

int main()
{
    float coef[DEGREE], y[128], *d_coef, *d_y;
    for (float &c : coef) c = 1.f;
    gpuErrchk(cudaMalloc(&d_coef, sizeof(coef)));
    gpuErrchk(cudaMalloc(&d_y, sizeof(y)));
    gpuErrchk(cudaMemcpy(d_coef, coef, sizeof(coef), cudaMemcpyHostToDevice));
    horner<<<2, 64>>>(d_coef, d_y, 1.f);
    gpuErrchk(cudaMemcpy(y, d_y, sizeof(y), cudaMemcpyDeviceToHost));
    return y[0] != 100.f;
}
