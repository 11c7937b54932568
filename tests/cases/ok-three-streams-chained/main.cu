#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void put(int *v, int x) { v[threadIdx.x] = x; }
__global__ void add(int *v, const int *w) { v[threadIdx.x] += w[threadIdx.x]; }

static cudaError_t after(cudaStream_t waiter, cudaStream_t earlier)
{
    cudaEvent_t e;
    cudaEventCreateWithFlags(&e, cudaEventDisableTiming);
    cudaEventRecord(e, earlier);
    cudaStreamWaitEvent(waiter, e);
    return cudaEventDestroy(e);
}

int main()
{
    cudaStream_t s[3];
    for (auto &x : s) RT(cudaStreamCreateWithFlags(&x, cudaStreamNonBlocking));
    int *a, *b, h[96];
    RT(cudaMalloc(&a, sizeof h));
    RT(cudaMalloc(&b, sizeof h));
    put<<<1, 96, 0, s[0]>>>(a, 4);
    RT(after(s[1], s[0]));
    put<<<1, 96, 0, s[1]>>>(b, 5);
    RT(after(s[2], s[1]));
    add<<<1, 96, 0, s[2]>>>(a, b);
    RT(cudaMemcpyAsync(h, a, sizeof h, cudaMemcpyDeviceToHost, s[2]));
    RT(cudaStreamSynchronize(s[2]));
    return h[95] != 9;
}
