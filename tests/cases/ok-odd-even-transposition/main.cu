#include <algorithm>
#include <cstdlib>
#include <iostream>
template <typename Status> void verifyCall(Status s, const char *text)
{
    if (s) { std::cerr << text << " returned " << static_cast<int>(s) << std::endl; std::abort(); }
}
#define SAFE(x) verifyCall((x), #x)

template <class T, int N> __global__ void oddEven(T *data)
{
    __shared__ T s[N];
    for (int i = threadIdx.x; i < N; i += N / 2) s[i] = data[i];
    __syncthreads();
    for (int phase = 0; phase < N; ++phase) {
        const int left = 2 * threadIdx.x + (phase & 1);
        if (left + 1 < N && s[left + 1] < s[left]) {
            const T t = s[left];
            s[left] = s[left + 1];
            s[left + 1] = t;
        }
        __syncthreads();
    }
    for (int i = threadIdx.x; i < N; i += N / 2) data[i] = s[i];
}

int main()
{
    float h[200], *d;
    for (int i = 0; i < 200; ++i) h[i] = 200 - i;
    SAFE(cudaMalloc(&d, sizeof h));
    SAFE(cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice));
    oddEven<float, 200><<<1, 100>>>(d);
    SAFE(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
    return !std::is_sorted(h, h + 200);
}
