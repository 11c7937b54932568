#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void sumFirst(const int *v, int count, int *sum)
{
    const int lane = threadIdx.x;
    const unsigned members = __ballot_sync(0xffffffffu, lane < count);
    if (lane >= count) return;
    int x = v[lane];
    for (int d = 16; d > 0; d >>= 1) {
        const int other = __shfl_down_sync(members, x, d);
        if (lane + d < count) x += other;
    }
    if (lane == 0) *sum = x;
}

int main()
{
    int h[21], *v, *sum, got;
    for (int i = 0; i < 21; ++i) h[i] = i;
    ck(cudaMalloc(&v, sizeof h));
    ck(cudaMalloc(&sum, sizeof got));
    ck(cudaMemcpy(v, h, sizeof h, cudaMemcpyHostToDevice));
    sumFirst<<<1, 32>>>(v, 21, sum);
    ck(cudaMemcpy(&got, sum, sizeof got, cudaMemcpyDeviceToHost));
    return got != 210;
}
