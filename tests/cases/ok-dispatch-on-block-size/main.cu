#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)
#include <cstdlib>

template <int T> __global__ void __launch_bounds__(T) flipped(int *out)
{
    __shared__ int s[T];
    s[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[threadIdx.x] = s[T - 1 - threadIdx.x];
}

int main(int argc, char **argv)
{
    const int threads = argc > 1 ? std::atoi(argv[1]) : 256;
    if (threads != 64 && threads != 256 && threads != 1024) return 2;
    int *out, first;
    RT(cudaMalloc(&out, threads * sizeof(int)));
    switch (threads) {
    case 64: flipped<64><<<1, threads>>>(out); break;
    case 256: flipped<256><<<1, threads>>>(out); break;
    default: flipped<1024><<<1, threads>>>(out); break;
    }
    RT(cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost));
    RT(cudaFree(out));
    return first != threads - 1;
}
