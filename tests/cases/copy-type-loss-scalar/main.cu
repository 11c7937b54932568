#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void squaredError(const float *err, int n, float *loss)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(loss, err[i] * err[i]);
}

class Loss {
    float *value_;
public:
    Loss() { CU(cudaMalloc(&value_, sizeof(float))); }
    ~Loss() { cudaFree(value_); }
    double of(const float *err, int n)
    {
        CU(cudaMemset(value_, 0, sizeof(float)));
        squaredError<<<(n + 127) / 128, 128>>>(err, n, value_);
        double result = 0;
        CU(cudaMemcpy(&result, value_, sizeof(float), cudaMemcpyDeviceToHost)); // expect: copy-type
        return result / n;
    }
};

int main()
{
    std::vector<float> err(256, 2.0f);
    float *d;
    CU(cudaMalloc(&d, 256 * sizeof(float)));
    CU(cudaMemcpy(d, err.data(), 256 * sizeof(float), cudaMemcpyHostToDevice));
    return Loss().of(d, 256) != 4.0;
}
