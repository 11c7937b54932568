#define DAMPING 0.9
template <typename T> __device__ T damped(T x) { return x * DAMPING + 1; } // expect: double-in-float-kernel

__global__ void relax(float *x, int count)
{
    x[0] = 0.25 * x[0] + 2.0; // expect: double-in-float-kernel
    x[1] /= sqrt(count); // expect: double-in-float-kernel
    if (x[2] < 0.1) // expect: double-in-float-kernel
        x[2] = damped(x[0]);
}

int main()
{
    float *x;
    cudaMallocHost(&x, 3 * sizeof *x);
    x[0] = x[1] = x[2] = 4;
    relax<<<1, 1>>>(x, 4);
    return cudaDeviceSynchronize() != cudaSuccess || x[0] != 3 || x[1] != 2;
}
