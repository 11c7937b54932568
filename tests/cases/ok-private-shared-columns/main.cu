#include <vector>
#include <cstdlib>
#include <iostream>
template <typename Status> void verifyCall(Status s, const char *text)
{
    if (s) { std::cerr << text << " returned " << static_cast<int>(s) << std::endl; std::abort(); }
}
#define SAFE(x) verifyCall((x), #x)

__global__ void commonestDigit(const unsigned *v, int *mode)
{
    __shared__ unsigned char seen[10 * 128];
    unsigned char *mine = seen + threadIdx.x;
    for (int d = 0; d < 10; ++d) mine[d * 128] = 0;
    const int i = blockIdx.x * 128 + threadIdx.x;
    for (unsigned x = v[i]; x; x /= 10) ++mine[x % 10 * 128];
    int best = 0;
    for (int d = 1; d < 10; ++d)
        if (mine[d * 128] > mine[best * 128]) best = d;
    mode[i] = best;
}

int main()
{
    std::vector<unsigned> h(256, 1777237u);
    unsigned *v;
    int *mode, last;
    SAFE(cudaMalloc(&v, 256 * sizeof *v));
    SAFE(cudaMalloc(&mode, 256 * sizeof *mode));
    SAFE(cudaMemcpy(v, h.data(), 256 * sizeof *v, cudaMemcpyHostToDevice));
    commonestDigit<<<2, 128>>>(v, mode);
    SAFE(cudaMemcpy(&last, mode + 255, sizeof last, cudaMemcpyDeviceToHost));
    return last != 7;
}
