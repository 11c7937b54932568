#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

class Arena {
    char *base_;
    size_t top_ = 0;
public:
    explicit Arena(size_t bytes) { CU(cudaMalloc(&base_, bytes)); }
    ~Arena() { cudaFree(base_); }
    template <class T> T *take(size_t n)
    {
        top_ = (top_ + alignof(T) - 1) & ~(alignof(T) - 1);
        T *p = reinterpret_cast<T *>(base_ + top_);
        top_ += n * sizeof(T);
        return p;
    }
};

__global__ void seed(char *kind, double2 *pos)
{
    kind[threadIdx.x] = 'p';
    pos[threadIdx.x] = make_double2(threadIdx.x, -1.0);
}

int main()
{
    Arena arena(1024);
    char *kind = arena.take<char>(37);
    double2 *pos = arena.take<double2>(37), last;
    seed<<<1, 37>>>(kind, pos);
    CU(cudaMemcpy(&last, pos + 36, sizeof last, cudaMemcpyDeviceToHost));
    return last.x != 36.0 || last.y != -1.0;
}
