#include <utility>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void constant(short *p, short v) { p[threadIdx.x] = v; }

class Workspace {
    short *mem_ = nullptr;
    int n_ = 0;
public:
    ~Workspace() { release(); }
    void release() { CU(cudaFree(std::exchange(mem_, nullptr))); n_ = 0; }
    short *get(int n)
    {
        if (n > n_) { release(); CU(cudaMalloc(&mem_, n * sizeof(short))); n_ = n; }
        return mem_;
    }
};

int main()
{
    Workspace ws;
    int sum = 0;
    for (int n : {32, 512, 64}) {
        short *p = ws.get(n), last;
        constant<<<1, n>>>(p, n);
        CU(cudaMemcpy(&last, p + n - 1, sizeof last, cudaMemcpyDeviceToHost));
        sum += last;
    }
    ws.release();
    return sum != 608;
}
