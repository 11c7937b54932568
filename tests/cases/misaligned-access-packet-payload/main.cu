#include <cstdint>
#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

constexpr int kHeader = 6, kWords = 64;

__global__ void checksum(const uint32_t *words, uint32_t *sum)
{
    atomicAdd(sum, words[threadIdx.x]); // expect: misaligned-access
}

int main()
{
    std::vector<uint8_t> packet(kHeader + 4 * kWords, 0);
    for (int w = 0; w < kWords; ++w) packet[kHeader + 4 * w] = 3;
    uint8_t *d;
    uint32_t *sum, h = 0;
    CU(cudaMalloc(&d, packet.size()));
    CU(cudaMalloc(&sum, sizeof h));
    CU(cudaMemset(sum, 0, sizeof h));
    CU(cudaMemcpy(d, packet.data(), packet.size(), cudaMemcpyHostToDevice));
    checksum<<<1, kWords>>>(reinterpret_cast<const uint32_t *>(d + kHeader), sum);
    CU(cudaMemcpy(&h, sum, sizeof h, cudaMemcpyDeviceToHost));
    return h != 3 * kWords;
}
