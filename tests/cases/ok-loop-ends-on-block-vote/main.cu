#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void spreadMax(int *cells)
{
    __shared__ int s[128];
    const int t = threadIdx.x;
    s[t] = cells[t];
    __syncthreads();
    for (int round = 0; round < 128; ++round) {
        const int best = max(s[t], max(s[t > 0 ? t - 1 : t], s[t < 127 ? t + 1 : t]));
        const bool changed = best != s[t];
        if (!__syncthreads_or(changed)) break;
        s[t] = best;
        __syncthreads();
    }
    cells[t] = s[t];
}

int main()
{
    int h[128] = {}, *d;
    h[40] = 9;
    RT(cudaMalloc(&d, sizeof h));
    RT(cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice));
    spreadMax<<<1, 128>>>(d);
    RT(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
    cudaFree(d);
    return h[0] != 9 || h[127] != 9;
}
