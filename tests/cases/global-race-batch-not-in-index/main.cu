#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void pool2x2(const float *in, float *out, int side)
{
    const int x = threadIdx.x, y = threadIdx.y, half = side / 2;
    const float *img = in + blockIdx.z * side * side;
    const float *p = img + 2 * y * side + 2 * x;
    out[y * half + x] = fmaxf(fmaxf(p[0], p[1]), fmaxf(p[side], p[side + 1])); // expect: global-race
}

int main()
{
    const int batch = 10, side = 28, half = side / 2;
    std::vector<float> h(batch * side * side), pooled(batch * half * half);
    for (size_t i = 0; i < h.size(); ++i) h[i] = i / (side * side);
    float *in, *out;
    CU(cudaMalloc(&in, h.size() * sizeof(float)));
    CU(cudaMalloc(&out, pooled.size() * sizeof(float)));
    CU(cudaMemset(out, 0, pooled.size() * sizeof(float)));
    CU(cudaMemcpy(in, h.data(), h.size() * sizeof(float), cudaMemcpyHostToDevice));
    pool2x2<<<dim3(1, 1, batch), dim3(half, half)>>>(in, out, side);
    CU(cudaMemcpy(pooled.data(), out, pooled.size() * sizeof(float), cudaMemcpyDeviceToHost));
    return pooled.back() != 9.0f;
}
