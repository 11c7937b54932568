#include <vector>
#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

class Padded {
    double *store_;
public:
    static constexpr int margin = 2;
    explicit Padded(const std::vector<double> &v)
    {
        const size_t bytes = (v.size() + 2 * margin) * sizeof(double);
        CU(cudaMalloc(&store_, bytes));
        CU(cudaMemset(store_, 0, bytes));
        store_ += margin;
        CU(cudaMemcpy(store_, v.data(), v.size() * sizeof(double), cudaMemcpyHostToDevice));
    }
    ~Padded() { CU(cudaFree(store_ - margin)); }
    double *interior() const { return store_; }
};

__global__ void five(const double *u, double *out, int n)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = u[i - 2] + u[i - 1] + u[i] + u[i + 1] + u[i + 2];
}

int main()
{
    std::vector<double> h(210, 1.0);
    Padded u(h), out(h);
    five<<<2, 128>>>(u.interior(), out.interior(), h.size());
    CU(cudaMemcpy(h.data(), out.interior(), h.size() * sizeof(double), cudaMemcpyDeviceToHost));
    return h[0] != 3.0 || h[100] != 5.0 || h[209] != 3.0;
}
