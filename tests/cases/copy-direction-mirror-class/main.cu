#include <memory>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

template <typename T> struct Mirror {
    std::unique_ptr<T[]> host;
    T *dev = nullptr;
    size_t len;
    explicit Mirror(size_t n) : host(new T[n]()), len(n) { CU(cudaMalloc(&dev, n * sizeof(T))); }
    ~Mirror() { cudaFree(dev); }
    void push() { CU(cudaMemcpy(dev, host.get(), len * sizeof(T), cudaMemcpyHostToDevice)); }
    void pull()
    {
        CU(cudaMemcpy(host.get(), dev, len * sizeof(T), cudaMemcpyHostToDevice)); // expect: copy-direction
    }
};

__global__ void toKelvin(double *t) { t[blockIdx.x * 64 + threadIdx.x] += 273.0; }

int main()
{
    Mirror<double> temp(640);
    for (size_t i = 0; i < temp.len; ++i) temp.host[i] = 20.0;
    temp.push();
    toKelvin<<<10, 64>>>(temp.dev);
    temp.pull();
    return temp.host[639] != 293.0;
}
