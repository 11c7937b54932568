#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

constexpr int kEntries = 300;

__global__ void translate(const int *dictionary, int *words)
{
    __shared__ int dict[kEntries];
    for (int e = threadIdx.x; e < kEntries; e += blockDim.x) {
        dict[e] = dictionary[e];
        __syncthreads(); // expect: divergent-barrier
    }
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    words[i] = dict[(7 * i) % kEntries];
}

int main()
{
    std::vector<int> d(kEntries), w(1024);
    for (int e = 0; e < kEntries; ++e) d[e] = -e;
    int *dict, *words;
    CU(cudaMalloc(&dict, d.size() * sizeof(int)));
    CU(cudaMalloc(&words, w.size() * sizeof(int)));
    CU(cudaMemcpy(dict, d.data(), d.size() * sizeof(int), cudaMemcpyHostToDevice));
    translate<<<8, 128>>>(dict, words);
    CU(cudaMemcpy(w.data(), words, w.size() * sizeof(int), cudaMemcpyDeviceToHost));
    for (int i = 0; i < 1024; ++i)
        if (w[i] != -(7 * i % kEntries)) return 1;
    return 0;
}
