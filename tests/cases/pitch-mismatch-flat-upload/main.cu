#include <vector>
#include <cstdlib>
#include <iostream>
template <typename Status> void verifyCall(Status s, const char *text)
{
    if (s) { std::cerr << text << " returned " << static_cast<int>(s) << std::endl; std::abort(); }
}
#define SAFE(x) verifyCall((x), #x)

__global__ void columnSums(const char *base, size_t pitch, int w, int h, int *sums)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x >= w) return;
    int s = 0;
    for (int y = 0; y < h; ++y) s += reinterpret_cast<const int *>(base + y * pitch)[x];
    sums[x] = s;
}

int main()
{
    const int w = 37, h = 25;
    const size_t rowBytes = w * sizeof(int);
    std::vector<int> table(w * h, 2), sums(w);
    void *base;
    int *d_sums;
    size_t pitch;
    SAFE(cudaMallocPitch(&base, &pitch, rowBytes, h));
    SAFE(cudaMalloc(&d_sums, rowBytes));
    SAFE(cudaMemcpy2D(base, rowBytes, table.data(), rowBytes, rowBytes, h, cudaMemcpyHostToDevice)); // expect: pitch-mismatch
    columnSums<<<1, 64>>>(static_cast<char *>(base), pitch, w, h, d_sums);
    SAFE(cudaMemcpy(sums.data(), d_sums, rowBytes, cudaMemcpyDeviceToHost));
    return sums[36] != 50;
}
