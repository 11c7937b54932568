#include <stdexcept>
inline void ck(cudaError_t status)
{
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__constant__ int daysIn[12];

struct Calendar {
    Calendar()
    {
        const int days[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
        ck(cudaMemcpyToSymbol(daysIn, days, sizeof days));
    }
    static const Calendar &instance() { static const Calendar c; return c; }
};

__global__ void dayOfYear(int *start)
{
    int d = 0;
    for (int m = 0; m < threadIdx.x; ++m) d += daysIn[m];
    start[threadIdx.x] = d;
}

int main()
{
    Calendar::instance();
    int *start, h[13];
    ck(cudaMalloc(&start, sizeof h));
    dayOfYear<<<1, 13>>>(start);
    ck(cudaMemcpy(h, start, sizeof h, cudaMemcpyDeviceToHost));
    return h[12] != 365;
}
