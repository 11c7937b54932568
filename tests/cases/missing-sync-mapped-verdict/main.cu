#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void anyNegative(const float *v, int n, int *found)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && v[i] < 0) *found = 1;
}

class Validator {
    int *flag_, *alias_;
public:
    Validator()
    {
        CU(cudaHostAlloc(&flag_, sizeof(int), cudaHostAllocMapped));
        CU(cudaHostGetDevicePointer(&alias_, flag_, 0));
        *flag_ = 0;
    }
    ~Validator() { cudaFreeHost(flag_); }
    bool rejects(const float *v, int n)
    {
        anyNegative<<<(n + 255) / 256, 256>>>(v, n, alias_);
        CU(cudaGetLastError());
        return *flag_ != 0; // expect: missing-sync
    }
};

int main()
{
    std::vector<float> h(1 << 20, 1.0f);
    h.back() = -1.0f;
    float *v;
    CU(cudaMalloc(&v, h.size() * sizeof(float)));
    CU(cudaMemcpy(v, h.data(), h.size() * sizeof(float), cudaMemcpyHostToDevice));
    Validator check;
    return check.rejects(v, h.size()) ? 0 : 1;
}
