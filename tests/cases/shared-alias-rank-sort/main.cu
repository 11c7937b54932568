#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void rankSort(const int *keys, const float *vals, float *sorted)
{
    extern __shared__ int sKey[];
    extern __shared__ float sVal[]; // expect: shared-alias
    const int me = threadIdx.x;
    sKey[me] = keys[me];
    sVal[me] = vals[me];
    __syncthreads();
    int rank = 0;
    for (int j = 0; j < blockDim.x; ++j) rank += sKey[j] < sKey[me] || (sKey[j] == sKey[me] && j < me);
    sorted[rank] = sVal[me];
}

int main()
{
    const int n = 96;
    int *keys;
    float *vals, *sorted;
    RT(cudaMallocHost(&keys, n * sizeof(int)));
    RT(cudaMallocHost(&vals, n * sizeof(float)));
    RT(cudaMallocHost(&sorted, n * sizeof(float)));
    for (int i = 0; i < n; ++i) { keys[i] = n - i; vals[i] = i; }
    rankSort<<<1, n, n * (sizeof(int) + sizeof(float))>>>(keys, vals, sorted);
    RT(cudaDeviceSynchronize());
    return sorted[0] != 95.0f || sorted[95] != 0.0f;
}
