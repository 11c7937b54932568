#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void score(const float *query, float *out) { out[threadIdx.x] = 2.0f * query[threadIdx.x]; }

int main()
{
    const int dim = 128;
    std::vector<float> h(dim, 1.5f);
    float *query;
    CU(cudaSetDevice(0));
    CU(cudaMalloc(&query, dim * sizeof(float))); // expect: wrong-device
    CU(cudaMemcpy(query, h.data(), dim * sizeof(float), cudaMemcpyHostToDevice));
    for (int shard = 0; shard < 2; ++shard) {
        CU(cudaSetDevice(shard));
        float *out;
        CU(cudaMalloc(&out, dim * sizeof(float)));
        score<<<1, dim>>>(query, out);
        CU(cudaMemcpy(h.data(), out, dim * sizeof(float), cudaMemcpyDeviceToHost));
        CU(cudaFree(out));
        if (h[0] != 3.0f) return 1;
    }
    return 0;
}
