#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__device__ int inclusiveScan(int v)
{
    const int lane = threadIdx.x % warpSize;
    for (int d = 1; d < 32; d *= 2) {
        if (lane >= d)
            v += __shfl_up_sync(0xFFFFFFFF, v, d); // expect: warp-mask
    }
    return v;
}

__global__ void offsets(int *v) { v[threadIdx.x] = inclusiveScan(v[threadIdx.x]); }

int main()
{
    int h[64], *d;
    for (int &x : h) x = 1;
    RT(cudaMalloc(&d, sizeof h));
    RT(cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice));
    offsets<<<1, 64>>>(d);
    RT(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
    RT(cudaFree(d));
    for (int i = 0; i < 64; ++i)
        if (h[i] != i % 32 + 1) return 1;
    return 0;
}
