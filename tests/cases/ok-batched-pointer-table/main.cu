#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void trace(float **mats, int order, float *out)
{
    const float *m = mats[threadIdx.x];
    float t = 0;
    for (int k = 0; k < order; ++k) t += m[k * order + k];
    out[threadIdx.x] = t;
}

int main()
{
    const int batch = 12, order = 5;
    std::vector<float> h(batch * order * order, 2.0f);
    float *slab, **table, *out, *entries[batch], result[batch];
    CU(cudaMalloc(&slab, h.size() * sizeof(float)));
    CU(cudaMemcpy(slab, h.data(), h.size() * sizeof(float), cudaMemcpyHostToDevice));
    for (int b = 0; b < batch; ++b) entries[b] = &slab[b * order * order];
    printf("last matrix at %p, %zu bytes each\n", (void *)entries[batch - 1], sizeof(slab[0]) * order * order);
    CU(cudaMalloc(&table, batch * sizeof(slab)));
    CU(cudaMemcpy(table, &entries, sizeof(entries), cudaMemcpyHostToDevice));
    CU(cudaMalloc(&out, sizeof result));
    trace<<<1, batch>>>(table, order, out);
    CU(cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost));
    CU(cudaFree(entries[0]));
    CU(cudaFree(table));
    CU(cudaFree(out));
    return result[11] != 10.0f;
}
