#include <thrust/device_ptr.h>
#include <thrust/reduce.h>

__device__ float partial[32];

__global__ void fill() { partial[threadIdx.x] = 1; }

int main()
{
    fill<<<1, 32>>>();
    thrust::device_ptr<float> begin(partial); // expect: symbol-as-pointer
    return thrust::reduce(begin, begin + 32) != 32;
}
