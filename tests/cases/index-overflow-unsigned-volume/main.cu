#include <cstdlib>
#include <iostream>
template <typename Status> void verifyCall(Status s, const char *text)
{
    if (s) { std::cerr << text << " returned " << static_cast<int>(s) << std::endl; std::abort(); }
}
#define SAFE(x) verifyCall((x), #x)

struct Extent { unsigned nx, ny, nz; };

__device__ size_t voxel(Extent e, unsigned x, unsigned y, unsigned z)
{
    return z * e.ny * e.nx + y * e.nx + x; // expect: index-overflow
}

__global__ void markAxis(unsigned char *vol, Extent e)
{
    const unsigned z = blockIdx.x * blockDim.x + threadIdx.x;
    if (z < e.nz) vol[voxel(e, z % 7, 0, z)] = 1;
}

int main()
{
    const Extent e{2048, 2048, 1100};
    const size_t slice = size_t{e.nx} * e.ny;
    unsigned char *vol, top;
    SAFE(cudaMalloc(&vol, slice * e.nz));
    SAFE(cudaMemset(vol, 0, slice * e.nz));
    markAxis<<<(e.nz + 127) / 128, 128>>>(vol, e);
    SAFE(cudaMemcpy(&top, vol + slice * 1099 + 1099 % 7, 1, cudaMemcpyDeviceToHost));
    SAFE(cudaFree(vol));
    return top != 1;
}
