#define PARAMETERS(X) X(float, dt) X(int, steps) X(double, end)
#define DECLARE(T, n) __constant__ T c_##n;
PARAMETERS(DECLARE)
struct Host {
#define FIELD(T, n) T n;
    PARAMETERS(FIELD)
};
__device__ double r;
__global__ void k() { r = c_dt + c_steps + c_end; }
int main() { Host h = {1, 2, 3};
#define UPLOAD(T, n) cudaMemcpyToSymbol(c_##n, &h.n, sizeof(T));
    PARAMETERS(UPLOAD)
    k<<<1, 1>>>(); cudaMemcpyFromSymbol(&h.end, r, 8); return h.end != 6; }
