#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__device__ const float *stageTaps(const float *taps, int count)
{
    extern __shared__ float tapCache[]; // expect: shared-alias
    if (threadIdx.x < count) tapCache[threadIdx.x] = taps[threadIdx.x];
    __syncthreads();
    return tapCache;
}

__global__ void fir(const float *in, const float *taps, int count, float *out)
{
    extern __shared__ float samples[];
    samples[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    const float *h = stageTaps(taps, count);
    float acc = 0;
    for (int k = 0; k < count; ++k) acc += h[k] * samples[(threadIdx.x + k) % blockDim.x];
    out[threadIdx.x] = acc;
}

int main()
{
    float *in, *taps, *out;
    RT(cudaMallocHost(&in, 128 * sizeof(float)));
    RT(cudaMallocHost(&out, 128 * sizeof(float)));
    RT(cudaMallocHost(&taps, 4 * sizeof(float)));
    for (int i = 0; i < 128; ++i) in[i] = 8;
    for (int k = 0; k < 4; ++k) taps[k] = 0.25f;
    fir<<<1, 128, (128 + 4) * sizeof(float)>>>(in, taps, 4, out);
    RT(cudaDeviceSynchronize());
    return out[0] != 8.0f;
}
