#include <cstdint>

__constant__ uint32_t c_crc[256];

static bool installTable()
{
    uint32_t t[256];
    for (uint32_t i = 0; i < 256; ++i) {
        uint32_t c = i;
        for (int k = 0; k < 8; ++k) c = c & 1 ? 0xEDB88320u ^ (c >> 1) : c >> 1;
        t[i] = c;
    }
    return cudaMemcpyToSymbol(c_crc, t, sizeof t) == cudaSuccess; // expect: upload-before-main
}
static const bool installed = installTable();

__global__ void entry(uint32_t *out) { out[threadIdx.x] = c_crc[threadIdx.x]; }

int main()
{
    uint32_t *out, h[256];
    if (!installed || cudaMalloc(&out, sizeof h) != cudaSuccess) return 1;
    entry<<<1, 256>>>(out);
    cudaMemcpy(h, out, sizeof h, cudaMemcpyDeviceToHost);
    cudaFree(out);
    return h[1] != 0x77073096u;
}
