#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

struct Batch {
    cudaStream_t stream;
    Batch() { CU(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking)); }
    ~Batch() { cudaStreamSynchronize(stream); cudaStreamDestroy(stream); }
};

__global__ void fib(unsigned *f)
{
    unsigned a = 0, b = 1;
    for (int k = 0; k < threadIdx.x; ++k) { b += a; a = b - a; }
    f[threadIdx.x] = a;
}

int main()
{
    unsigned *d, *h;
    CU(cudaMalloc(&d, 40 * sizeof *d));
    CU(cudaMallocHost(&h, 40 * sizeof *h));
    {
        Batch batch;
        fib<<<1, 40, 0, batch.stream>>>(d);
        CU(cudaMemcpyAsync(h, d, 40 * sizeof *h, cudaMemcpyDeviceToHost, batch.stream));
    }
    return h[20] != 6765;
}
