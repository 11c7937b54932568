#include <vector>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void label(cudaPitchedPtr vol, int w, int h, int d)
{
    int x = threadIdx.x, y = blockIdx.x * blockDim.y + threadIdx.y, z = blockIdx.y * blockDim.z + threadIdx.z;
    if (x >= w || y >= h || z >= d) return;
    char *slice = (char *)vol.ptr + z * vol.pitch * h;
    ((int *)(slice + y * vol.pitch))[x] = (z * h + y) * w + x;
}

int main()
{
    const int w = 21, h = 10, d = 7;
    cudaPitchedPtr vol;
    cudaExtent extent = make_cudaExtent(w * sizeof(int), h, d);
    RT(cudaMalloc3D(&vol, extent));
    label<<<dim3(3, 4), dim3(32, 4, 2)>>>(vol, w, h, d);
    std::vector<int> host(w * h * d);
    cudaMemcpy3DParms p = {};
    p.srcPtr = vol;
    p.dstPtr = make_cudaPitchedPtr(host.data(), w * sizeof(int), w, h);
    p.extent = extent;
    p.kind = cudaMemcpyDeviceToHost;
    RT(cudaMemcpy3D(&p));
    RT(cudaFree(vol.ptr));
    for (int i = 0; i < w * h * d; ++i)
        if (host[i] != i) return 1;
    return 0;
}
