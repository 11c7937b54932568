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

struct Solver {
    float *x, *residual;
    int n;
};

__global__ void halveError(Solver s)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= s.n) return;
    s.x[i] *= 0.5f;
    atomicAdd(s.residual, s.x[i]);
}

int main()
{
    Solver s{nullptr, nullptr, 1 << 16};
    gpuErrchk(cudaMallocManaged(&s.x, s.n * sizeof(float)));
    gpuErrchk(cudaMallocManaged(&s.residual, sizeof(float)));
    for (int i = 0; i < s.n; i++) s.x[i] = 2.0f;
    *s.residual = 0.0f;
    halveError<<<s.n / 256, 256>>>(s);
    gpuErrchk(cudaPeekAtLastError());
    float r = *s.residual; // expect: missing-sync
    printf("residual %g\n", r);
    gpuErrchk(cudaFree(s.x));
    gpuErrchk(cudaFree(s.residual));
    return r != 65536.0f;
}
