#include <thrust/device_vector.h>
#include <thrust/sequence.h>

__device__ void atomicMaxFloat(float *address, float value)
{
    int *word = reinterpret_cast<int *>(address);
    int old = *word, assumed;
    do {
        assumed = old;
        old = atomicCAS(word, assumed, __float_as_int(fmaxf(value, __int_as_float(assumed))));
    } while (assumed != old);
}

__global__ void peak(const float *x, int n, float *best)
{
    float mine = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) mine = fmaxf(mine, x[i]);
    atomicMaxFloat(best, mine);
}

int main()
{
    thrust::device_vector<float> x(5000), best(1);
    thrust::sequence(x.begin(), x.end());
    peak<<<x.size() / 1024, 64>>>(x.data().get(), x.size(), best.data().get());
    const float got = best[0];
    return got != 4999.0f;
}
