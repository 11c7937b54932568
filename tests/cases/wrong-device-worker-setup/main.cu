#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void ramp(int *v) { v[threadIdx.x] = 3 * threadIdx.x; }

struct Worker {
    int device;
    int *values;
    void init(int id)
    {
        device = id;
        CU(cudaMalloc(&values, 256 * sizeof(int))); // expect: wrong-device
        CU(cudaSetDevice(device));
    }
    int run()
    {
        int last;
        ramp<<<1, 256>>>(values);
        CU(cudaMemcpy(&last, values + 255, sizeof last, cudaMemcpyDeviceToHost));
        return last;
    }
};

int main()
{
    CU(cudaSetDevice(0));
    Worker w;
    w.init(1);
    return w.run() != 765;
}
