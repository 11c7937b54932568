#include <thrust/device_vector.h>
#include <thrust/sequence.h>

struct Series {
    const double *close;
    int days;
    __device__ double at(int day) const
    {
        return close[day]; // expect: out-of-bounds
    }
};

__global__ void dailyChange(Series s, double *change)
{
    for (int d = blockIdx.x * blockDim.x + threadIdx.x; d < s.days; d += gridDim.x * blockDim.x)
        change[d] = s.at(d) - s.at(d - 1);
}

int main()
{
    thrust::device_vector<double> close(365), change(365);
    thrust::sequence(close.begin(), close.end(), 100.0, 2.0);
    dailyChange<<<2, 64>>>(Series{thrust::raw_pointer_cast(close.data()), 365}, thrust::raw_pointer_cast(change.data()));
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    const double first = change[0], later = change[200];
    return first != 0.0 || later != 2.0;
}
