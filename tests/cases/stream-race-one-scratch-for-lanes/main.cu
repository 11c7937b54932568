#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void expand(int *scratch, int seed) { scratch[blockIdx.x * 256 + threadIdx.x] = seed; }
__global__ void fold(const int *scratch, int *sum) { atomicAdd(sum, scratch[blockIdx.x * 256 + threadIdx.x]); }

int main()
{
    const int blocks = 2048, requests = 4;
    int *scratch, *sums, h[requests];
    cudaStream_t lane[2];
    RT(cudaMalloc(&scratch, blocks * 256 * sizeof(int)));
    RT(cudaMalloc(&sums, sizeof h));
    RT(cudaMemset(sums, 0, sizeof h));
    RT(cudaStreamCreate(lane));
    RT(cudaStreamCreate(lane + 1));
    for (int r = 0; r < requests; ++r) {
        cudaStream_t s = lane[r % 2];
        expand<<<blocks, 256, 0, s>>>(scratch, r + 1); // expect: stream-race
        fold<<<blocks, 256, 0, s>>>(scratch, sums + r);
    }
    RT(cudaMemcpy(h, sums, sizeof h, cudaMemcpyDeviceToHost));
    for (int r = 0; r < requests; ++r)
        if (h[r] != (r + 1) * blocks * 256) return 1;
    return 0;
}
