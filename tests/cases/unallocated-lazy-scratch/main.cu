#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

__global__ void envelope(float *out, int n, float decay)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 1.0f - decay * i;
}

class Synth {
    float *samples_ = nullptr;
    int frames_;
public:
    explicit Synth(int frames) : frames_(frames) {}
    ~Synth() { cudaFree(samples_); }
    void prepare() { CU(cudaMalloc(&samples_, frames_ * sizeof(float))); }
    float render(float decay)
    {
        envelope<<<(frames_ + 127) / 128, 128>>>(samples_, frames_, decay); // expect: unallocated
        CU(cudaDeviceSynchronize());
        float middle;
        CU(cudaMemcpy(&middle, samples_ + frames_ / 2, sizeof middle, cudaMemcpyDeviceToHost));
        return middle;
    }
};

int main()
{
    Synth voice(1024);
    return voice.render(1.0f / 1024) != 0.5f;
}
