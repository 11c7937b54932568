#include <cstdint>
#include <vector>
#define RT(x) do { cudaError_t st = (x); if (st != cudaSuccess) return (int)st; } while (0)

__global__ void sumOfFour(const float *p, float *out)
{
    const float *mine = p + 4 * threadIdx.x;
    if (reinterpret_cast<uintptr_t>(p) % sizeof(float4) == 0) {
        const float4 q = *reinterpret_cast<const float4 *>(mine);
        out[threadIdx.x] = q.x + q.y + q.z + q.w;
    } else {
        out[threadIdx.x] = mine[0] + mine[1] + mine[2] + mine[3];
    }
}

int main()
{
    std::vector<float> h(260);
    for (int i = 0; i < 260; ++i) h[i] = i;
    float *d, *out, first;
    RT(cudaMalloc(&d, 260 * sizeof(float)));
    RT(cudaMalloc(&out, 64 * sizeof(float)));
    RT(cudaMemcpy(d, h.data(), 260 * sizeof(float), cudaMemcpyHostToDevice));
    for (int shift = 0; shift <= 4; ++shift) {
        sumOfFour<<<1, 64>>>(d + shift, out);
        RT(cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost));
        if (first != 6 + 4 * shift) return 1;
    }
    return 0;
}
