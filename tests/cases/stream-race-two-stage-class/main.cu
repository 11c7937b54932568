#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void decode(int *raw, int n) { int i = blockIdx.x * 256 + threadIdx.x; if (i < n) raw[i] = i % 100; }
__global__ void square(const int *raw, int *out, int n) { int i = blockIdx.x * 256 + threadIdx.x; if (i < n) out[i] = raw[i] * raw[i]; }

struct Stream {
    cudaStream_t s;
    Stream() { ck(cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking)); }
    ~Stream() { cudaStreamDestroy(s); }
    Stream(const Stream &) = delete;
    operator cudaStream_t() const { return s; }
};

struct Pipeline {
    static constexpr int n = 1 << 22;
    Stream front, back;
    int *raw, *out;
    Pipeline() { ck(cudaMalloc(&raw, n * sizeof(int))); ck(cudaMalloc(&out, n * sizeof(int))); }
    ~Pipeline() { cudaFree(raw); cudaFree(out); }
    void produce() { decode<<<n / 256, 256, 0, front>>>(raw, n); }
    void consume()
    {
        square<<<n / 256, 256, 0, back>>>(raw, out, n); // expect: stream-race
    }
};

int main()
{
    Pipeline p;
    p.produce();
    p.consume();
    ck(cudaDeviceSynchronize());
    std::vector<int> h(p.n);
    ck(cudaMemcpy(h.data(), p.out, h.size() * sizeof(int), cudaMemcpyDeviceToHost));
    return h[109] != 81;
}
