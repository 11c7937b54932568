#include <thrust/device_vector.h>
#include <thrust/host_vector.h>

__global__ void applyWindow(float *signal, const float *window, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) signal[i] *= window[i];
}

static const float *makeWindow(int n)
{
    thrust::host_vector<float> h(n);
    for (int i = 0; i < n; ++i) h[i] = i < n / 2 ? 0.5f : 1.0f;
    thrust::device_vector<float> d = h;
    return thrust::raw_pointer_cast(d.data());
}

int main()
{
    const int n = 1 << 20;
    thrust::device_vector<float> signal(n, 4.0f);
    const float *window = makeWindow(n);
    applyWindow<<<n / 256, 256>>>(thrust::raw_pointer_cast(signal.data()), window, n); // expect: use-after-free
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    float first = signal[0], last = signal[n - 1];
    return first != 2.0f || last != 4.0f;
}
