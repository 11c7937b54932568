#include <memory>
#include <vector>
#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void repeatEach(const int *in, int *out, int n) { int i = threadIdx.x; if (i < n) out[i] = in[i / 2]; }
__global__ void addPairs(const int *in, int *out, int n) { int i = threadIdx.x; if (i < n) out[i] = in[2 * i] + in[2 * i + 1]; }

struct Stage {
    int *out = nullptr, n = 0;
    virtual ~Stage() { cudaFree(out); }
    virtual int outputs(int inputs) const = 0;
    virtual void run(const int *in) = 0;
    int setup(int inputs) { n = outputs(inputs); ck(cudaMalloc(&out, n * sizeof(int))); return n; }
};
struct Up : Stage {
    int outputs(int inputs) const override { return 2 * inputs; }
    void run(const int *in) override { repeatEach<<<1, 256>>>(in, out, n); }
};
struct Down : Stage {
    int outputs(int inputs) const override { return inputs / 2; }
    void run(const int *in) override { addPairs<<<1, 256>>>(in, out, n); }
};

int main()
{
    std::vector<std::unique_ptr<Stage>> net;
    net.push_back(std::make_unique<Up>());
    net.push_back(std::make_unique<Down>());
    net.push_back(std::make_unique<Down>());
    std::vector<int> h(100, 3);
    int width = h.size(), *input;
    ck(cudaMalloc(&input, width * sizeof(int)));
    ck(cudaMemcpy(input, h.data(), width * sizeof(int), cudaMemcpyHostToDevice));
    for (auto &s : net) width = s->setup(width);
    const int *x = input;
    for (auto &s : net) { s->run(x); x = s->out; }
    ck(cudaMemcpy(h.data(), x, width * sizeof(int), cudaMemcpyDeviceToHost));
    return width != 50 || h[49] != 12;
}
