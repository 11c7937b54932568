#include <cstdio>
#include <cstdlib>
#define CU(expr) \
    do { \
        const cudaError_t rc_ = (expr); \
        if (rc_ != cudaSuccess) { std::fprintf(stderr, "%s: %s\n", #expr, cudaGetErrorName(rc_)); std::exit(2); } \
    } while (false)

struct Managed {
    void *operator new(size_t bytes) { void *p; CU(cudaMallocManaged(&p, bytes)); return p; }
    void operator delete(void *p) { cudaFree(p); }
};

struct Text : Managed {
    char *chars;
    int length;
    explicit Text(int n) : length(n) { CU(cudaMallocManaged(&chars, n)); }
    ~Text() { cudaFree(chars); }
};

__global__ void upper(Text &t) { if (threadIdx.x < t.length) t.chars[threadIdx.x] -= 'a' - 'A'; }

int main()
{
    Text *t = new Text(26);
    for (int i = 0; i < t->length; ++i) t->chars[i] = 'a' + i;
    upper<<<1, 32>>>(*t);
    CU(cudaDeviceSynchronize());
    const bool good = t->chars[25] == 'Z';
    delete t;
    return !good;
}
