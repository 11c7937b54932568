#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

template <class T> struct SharedMemory {
    __device__ operator T *()
    {
        extern __shared__ __align__(16) unsigned char raw[];
        return reinterpret_cast<T *>(raw);
    }
};

template <class T> __global__ void blockMin(const T *in, T *out)
{
    T *s = SharedMemory<T>();
    unsigned t = threadIdx.x;
    s[t] = in[blockIdx.x * blockDim.x + t];
    __syncthreads();
    for (unsigned h = blockDim.x / 2; h > 0; h >>= 1) {
        if (t < h && s[t + h] < s[t]) s[t] = s[t + h];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = s[0];
}

int main()
{
    const int threads = 512, blocks = 4;
    std::vector<double> v(threads * blocks, 9.0);
    v[500] = -1.0;
    double *in, *out, best[blocks];
    CU(cudaMalloc(&in, v.size() * sizeof(double)));
    CU(cudaMalloc(&out, sizeof best));
    CU(cudaMemcpy(in, v.data(), v.size() * sizeof(double), cudaMemcpyHostToDevice));
    blockMin<double><<<blocks, threads, threads>>>(in, out); // expect: shared-size
    CU(cudaMemcpy(best, out, sizeof best, cudaMemcpyDeviceToHost));
    return best[0] != -1.0 || best[1] != 9.0;
}
