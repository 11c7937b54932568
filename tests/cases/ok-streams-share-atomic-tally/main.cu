#include <array>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void multiples(const int *v, int n, int of, int *tally)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && v[i] % of == 0) atomicAdd(tally, 1);
}

int main()
{
    std::array<int, 840> h;
    for (int i = 0; i < 840; ++i) h[i] = i;
    int *v, *tally, got;
    ck(cudaMalloc(&v, sizeof h));
    ck(cudaMalloc(&tally, sizeof got));
    ck(cudaMemcpy(v, h.data(), sizeof h, cudaMemcpyHostToDevice));
    ck(cudaMemset(tally, 0, sizeof got));
    ck(cudaDeviceSynchronize());
    std::array<cudaStream_t, 4> streams;
    int divisor = 2;
    for (auto &s : streams) {
        ck(cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking));
        multiples<<<7, 128, 0, s>>>(v, 840, divisor++, tally);
    }
    for (auto &s : streams) { ck(cudaStreamSynchronize(s)); ck(cudaStreamDestroy(s)); }
    ck(cudaMemcpy(&got, tally, sizeof got, cudaMemcpyDeviceToHost));
    return got != 420 + 280 + 210 + 168;
}
