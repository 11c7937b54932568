#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void residues(int n, int *hist)
{
    __shared__ int bins[64];
    const int t = threadIdx.y * blockDim.x + threadIdx.x;
    if (t < 64) bins[t] = 0;
    const int v = blockIdx.x * 256 + t;
    atomicAdd(&bins[v % 64], v < n ? 1 : 0); // expect: shared-race
    __syncthreads();
    if (t < 64) atomicAdd(&hist[t], bins[t]);
}

int main()
{
    const int n = 64000;
    int *hist;
    ck(cudaMalloc(&hist, 64 * sizeof(int)));
    ck(cudaMemset(hist, 0, 64 * sizeof(int)));
    residues<<<(n + 255) / 256, dim3(16, 16)>>>(n, hist);
    std::vector<int> h(64);
    ck(cudaMemcpy(h.data(), hist, 64 * sizeof(int), cudaMemcpyDeviceToHost));
    for (int c : h)
        if (c != 1000) return 1;
    return 0;
}
