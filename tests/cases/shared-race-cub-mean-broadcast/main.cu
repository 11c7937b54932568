#include <cub/block/block_reduce.cuh>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

template <int N> __global__ void centre(float *rows)
{
    using Reduce = cub::BlockReduce<float, N>;
    __shared__ typename Reduce::TempStorage storage;
    __shared__ float mean;
    float *row = rows + blockIdx.x * N;
    float v = row[threadIdx.x];
    float sum = Reduce(storage).Sum(v);
    if (threadIdx.x == 0) mean = sum / N;
    row[threadIdx.x] = v - mean; // expect: shared-race
}

int main()
{
    constexpr int N = 256, R = 8;
    float *rows;
    CU(cudaMallocHost(&rows, N * R * sizeof(float)));
    for (int i = 0; i < N * R; ++i) rows[i] = i % 2 ? 3.0f : 1.0f;
    centre<N><<<R, N>>>(rows);
    CU(cudaDeviceSynchronize());
    int bad = 0;
    for (int i = 0; i < N * R; ++i) bad += rows[i] != (i % 2 ? 1.0f : -1.0f);
    CU(cudaFreeHost(rows));
    return bad != 0;
}
