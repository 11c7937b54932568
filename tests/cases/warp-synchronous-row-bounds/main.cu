#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void rowLengths(const int *rowPtr, int *length)
{
    __shared__ volatile int bounds[4][2];
    const int lane = threadIdx.x & 31, warp = threadIdx.x >> 5;
    const int row = blockIdx.x * 4 + warp;
    if (lane < 2) bounds[warp][lane] = rowPtr[row + lane];
    const int len = bounds[warp][1] - bounds[warp][0]; // expect: warp-synchronous
    length[row * 32 + lane] = len;
}

int main()
{
    const int rows = 16;
    std::vector<int> ptr(rows + 1), len(rows * 32);
    for (int r = 0; r <= rows; ++r) ptr[r] = r * r;
    int *dPtr, *dLen;
    ck(cudaMalloc(&dPtr, ptr.size() * sizeof(int)));
    ck(cudaMalloc(&dLen, len.size() * sizeof(int)));
    ck(cudaMemcpy(dPtr, ptr.data(), ptr.size() * sizeof(int), cudaMemcpyHostToDevice));
    rowLengths<<<rows / 4, 128>>>(dPtr, dLen);
    ck(cudaMemcpy(len.data(), dLen, len.size() * sizeof(int), cudaMemcpyDeviceToHost));
    return len[5 * 32 + 20] != 11;
}
