#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void squares(int *t) { t[threadIdx.x] = threadIdx.x * threadIdx.x; }
__global__ void differences(const int *t, int *d) { d[threadIdx.x] = t[threadIdx.x + 1] - t[threadIdx.x]; }

static int oddNumbers(int *out, int n, cudaStream_t s)
{
    int *scratch;
    RT(cudaMallocAsync(&scratch, (n + 1) * sizeof(int), s));
    squares<<<1, n + 1, 0, s>>>(scratch);
    differences<<<1, n, 0, s>>>(scratch, out);
    RT(cudaFreeAsync(scratch, s));
    return 0;
}

int main()
{
    cudaStream_t s;
    int *out;
    RT(cudaStreamCreate(&s));
    RT(cudaMallocHost(&out, 200 * sizeof(int)));
    if (oddNumbers(out, 200, s)) return 1;
    RT(cudaStreamSynchronize(s));
    const bool good = out[199] == 399;
    RT(cudaFreeHost(out));
    RT(cudaStreamDestroy(s));
    return !good;
}
