#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void twoPhases(float *out)
{
    extern __shared__ int asInts[];
    extern __shared__ float asFloats[];
    const int t = threadIdx.x, opposite = blockDim.x - 1 - t;
    asInts[t] = t * t;
    __syncthreads();
    const int square = asInts[opposite];
    __syncthreads();
    asFloats[t] = 0.5f * square;
    __syncthreads();
    out[t] = asFloats[opposite];
}

int main()
{
    const int n = 160;
    float h[n], *out;
    RT(cudaMalloc(&out, sizeof h));
    twoPhases<<<1, n, n * 4>>>(out);
    RT(cudaMemcpy(h, out, sizeof h, cudaMemcpyDeviceToHost));
    RT(cudaFree(out));
    return h[10] != 50.0f;
}
