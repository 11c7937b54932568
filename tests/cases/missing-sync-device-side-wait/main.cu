#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void cubes(long long *c, int n)
{
    long long i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = i * i * i;
}

int main()
{
    const int n = 200000;
    std::vector<long long> table(n);
    const size_t bytes = n * sizeof(long long);
    ck(cudaHostRegister(table.data(), bytes, cudaHostRegisterDefault));
    long long *c;
    cudaStream_t work;
    cudaEvent_t copied;
    ck(cudaMalloc(&c, bytes));
    ck(cudaStreamCreate(&work));
    ck(cudaEventCreate(&copied));
    cubes<<<(n + 255) / 256, 256, 0, work>>>(c, n);
    ck(cudaMemcpyAsync(table.data(), c, bytes, cudaMemcpyDeviceToHost, work));
    ck(cudaEventRecord(copied, work));
    ck(cudaStreamWaitEvent(0, copied));
    const long long probe = table[100000]; // expect: missing-sync
    ck(cudaStreamSynchronize(work));
    ck(cudaHostUnregister(table.data()));
    return probe != 1000000000000000LL;
}
