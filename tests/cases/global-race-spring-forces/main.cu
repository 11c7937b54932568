#include <vector>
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

__global__ void springs(const float *x, float *force, int count)
{
    int s = blockIdx.x * blockDim.x + threadIdx.x;
    if (s >= count) return;
    float pull = x[s + 1] - x[s];
    for (int end = 0; end < 2; end++)
        force[s + end] += end ? -pull : pull; // expect: global-race
}

int main()
{
    const int nodes = 5001;
    std::vector<float> h(nodes);
    for (int i = 0; i < nodes; i++) h[i] = i;
    float *x, *force;
    gpuErrchk(cudaMalloc(&x, nodes * sizeof(float)));
    gpuErrchk(cudaMalloc(&force, nodes * sizeof(float)));
    gpuErrchk(cudaMemcpy(x, h.data(), nodes * sizeof(float), cudaMemcpyHostToDevice));
    gpuErrchk(cudaMemset(force, 0, nodes * sizeof(float)));
    springs<<<20, 256>>>(x, force, nodes - 1);
    gpuErrchk(cudaMemcpy(h.data(), force, nodes * sizeof(float), cudaMemcpyDeviceToHost));
    for (int i = 1; i < nodes - 1; i++)
        if (h[i] != 0) return 1;
    return 0;
}
