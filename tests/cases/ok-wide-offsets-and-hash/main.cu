#include <cstdint>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void scatterTags(uint8_t *rows, int rowBytes, unsigned *bucket)
{
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    rows[static_cast<size_t>(row) * rowBytes] = 1;
    const unsigned h = (unsigned)row * 2654435761u;
    atomicAdd(&bucket[h >> 24], 1u);
}

int main()
{
    const int count = 4096, rowBytes = 1 << 20;
    uint8_t *rows, tag;
    unsigned *bucket, h[256], total = 0;
    ck(cudaMalloc(&rows, 1ull * count * rowBytes));
    ck(cudaMalloc(&bucket, sizeof h));
    ck(cudaMemset(bucket, 0, sizeof h));
    scatterTags<<<count / 128, 128>>>(rows, rowBytes, bucket);
    ck(cudaMemcpy(&tag, rows + (count - 1ull) * rowBytes, 1, cudaMemcpyDeviceToHost));
    ck(cudaMemcpy(h, bucket, sizeof h, cudaMemcpyDeviceToHost));
    for (unsigned b : h) total += b;
    return tag != 1 || total != count;
}
