#include <algorithm>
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

__global__ void cube(int *v, int count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) v[i] = v[i] * v[i] * v[i];
}

int main(int argc, char **argv)
{
    const int total = argc > 1 ? atoi(argv[1]) : 10007, chunk = 4096;
    if (total <= 0 || total > 1 << 24) return 2;
    std::vector<int> data(total, 3);
    int *window;
    gpuErrchk(cudaMalloc(&window, chunk * sizeof(int)));
    for (int done = 0; done < total; done += chunk) {
        const int now = std::min(chunk, total - done);
        gpuErrchk(cudaMemcpy(window, &data[done], now * sizeof(int), cudaMemcpyHostToDevice));
        cube<<<chunk / 256, 256>>>(window, now);
        gpuErrchk(cudaMemcpy(&data[done], window, now * sizeof(int), cudaMemcpyDeviceToHost));
    }
    gpuErrchk(cudaFree(window));
    return std::count(data.begin(), data.end(), 27) != total;
}
