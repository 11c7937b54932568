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

__global__ void paint(float *r, float *g, float *b)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    r[i] = 1.0f;
    g[i] = 0.5f;
    b[i] = 0.0f;
}

int main()
{
    const int pixels = 64 * 64;
    float *plane[3], green;
    gpuErrchk(cudaMalloc(&plane[0], 3 * pixels * sizeof(float)));
    for (int c = 1; c < 3; c++) plane[c] = plane[c - 1] + pixels;
    paint<<<64, 64>>>(plane[0], plane[1], plane[2]);
    gpuErrchk(cudaMemcpy(&green, plane[1], sizeof(float), cudaMemcpyDeviceToHost));
    for (int c = 0; c < 3; c++)
        gpuErrchk(cudaFree(plane[c])); // expect: bad-free
    return green != 0.5f;
}
