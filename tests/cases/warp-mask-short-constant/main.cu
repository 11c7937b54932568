#include <vector>
#include <cstdlib>
#include <iostream>
template <typename Status> void verifyCall(Status s, const char *text)
{
    if (s) { std::cerr << text << " returned " << static_cast<int>(s) << std::endl; std::abort(); }
}
#define SAFE(x) verifyCall((x), #x)

static constexpr unsigned kAllLanes = 0xffff;

__global__ void packSigns(const float *x, unsigned *bits)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned word = __ballot_sync(kAllLanes, x[i] < 0.0f); // expect: warp-mask
    if (i % 32 == 0) bits[i / 32] = word;
}

int main()
{
    std::vector<float> x(1024, -1.0f);
    std::vector<unsigned> bits(x.size() / 32);
    float *dx;
    unsigned *dbits;
    SAFE(cudaMalloc(&dx, x.size() * sizeof x[0]));
    SAFE(cudaMalloc(&dbits, bits.size() * sizeof bits[0]));
    SAFE(cudaMemcpy(dx, x.data(), x.size() * sizeof x[0], cudaMemcpyHostToDevice));
    packSigns<<<8, 128>>>(dx, dbits);
    SAFE(cudaMemcpy(bits.data(), dbits, bits.size() * sizeof bits[0], cudaMemcpyDeviceToHost));
    return bits[3] != ~0u;
}
