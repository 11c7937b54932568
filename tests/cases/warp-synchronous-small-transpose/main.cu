#include <cstdlib>
#include <iostream>
template <typename Status> void verifyCall(Status s, const char *text)
{
    if (s) { std::cerr << text << " returned " << static_cast<int>(s) << std::endl; std::abort(); }
}
#define SAFE(x) verifyCall((x), #x)

__global__ void deinterleave(const short *in, short *out)
{
    __shared__ short frame[8][4];
    const int base = blockIdx.x * 32, lane = threadIdx.x;
    frame[lane / 4][lane % 4] = in[base + lane];
    out[base + lane] = frame[lane % 8][lane / 8]; // expect: warp-synchronous
}

int main()
{
    constexpr int frames = 20, n = frames * 32;
    short h[n], *in, *out;
    for (int i = 0; i < n; ++i) h[i] = i % 4;
    SAFE(cudaMalloc(&in, sizeof h));
    SAFE(cudaMalloc(&out, sizeof h));
    SAFE(cudaMemcpy(in, h, sizeof h, cudaMemcpyHostToDevice));
    deinterleave<<<frames, 32>>>(in, out);
    SAFE(cudaMemcpy(h, out, sizeof h, cudaMemcpyDeviceToHost));
    for (int i = 0; i < n; ++i)
        if (h[i] != i % 32 / 8) return 1;
    return 0;
}
