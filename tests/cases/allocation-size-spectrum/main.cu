#include <cuComplex.h>
#include <vector>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void chirp(cuFloatComplex *z, int n)
{
    int k = threadIdx.x + blockDim.x * blockIdx.x;
    if (k < n) z[k] = make_cuFloatComplex(k, -k);
}

static cuFloatComplex *g_spectrum;
static int g_bins;

static int setup(int bins)
{
    g_bins = bins;
    RT(cudaMalloc((void **)&g_spectrum, sizeof(float) * bins)); // expect: allocation-size
    return 0;
}

int main()
{
    if (setup(2048)) return 1;
    chirp<<<g_bins / 128, 128>>>(g_spectrum, g_bins);
    std::vector<cuFloatComplex> h(g_bins);
    RT(cudaMemcpy(h.data(), g_spectrum, sizeof(cuFloatComplex) * g_bins, cudaMemcpyDeviceToHost));
    RT(cudaFree(g_spectrum));
    return cuCimagf(h[2000]) != -2000.0f;
}
