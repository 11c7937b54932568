#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void simulate(float *state, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) state[i] = i % 16;
}

int main()
{
    const int n = 1 << 22;
    float *state, *host;
    cudaStream_t compute, copy;
    cudaEvent_t ready;
    RT(cudaStreamCreate(&compute));
    RT(cudaStreamCreate(&copy));
    RT(cudaEventCreate(&ready));
    RT(cudaMalloc(&state, n * sizeof(float)));
    RT(cudaMallocHost(&host, n * sizeof(float)));
    RT(cudaMemsetAsync(state, 0, n * sizeof(float), compute));
    RT(cudaEventRecord(ready, compute));
    simulate<<<n / 512, 512, 0, compute>>>(state, n);
    RT(cudaStreamWaitEvent(copy, ready, 0));
    RT(cudaMemcpyAsync(host, state, n * sizeof(float), cudaMemcpyDeviceToHost, copy)); // expect: stream-race
    RT(cudaDeviceSynchronize());
    for (int i = 0; i < n; ++i)
        if (host[i] != i % 16) return 1;
    return 0;
}
