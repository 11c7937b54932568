#include <cuda/barrier>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

#pragma nv_diag_suppress static_var_with_dynamic_init
__global__ void pairUp(int *v)
{
    __shared__ cuda::barrier<cuda::thread_scope_block> gate;
    __shared__ int box[192];
    if (threadIdx.x == 0) init(&gate, blockDim.x);
    __syncthreads();
    box[threadIdx.x] = v[threadIdx.x];
    gate.arrive_and_wait();
    v[threadIdx.x] = box[threadIdx.x] + box[191 - threadIdx.x];
}

int main()
{
    int h[192], *v;
    for (int i = 0; i < 192; ++i) h[i] = i;
    RT(cudaMalloc(&v, sizeof h));
    RT(cudaMemcpy(v, h, sizeof h, cudaMemcpyHostToDevice));
    pairUp<<<1, 192>>>(v);
    RT(cudaMemcpy(h, v, sizeof h, cudaMemcpyDeviceToHost));
    for (int x : h)
        if (x != 191) return 1;
    return 0;
}
