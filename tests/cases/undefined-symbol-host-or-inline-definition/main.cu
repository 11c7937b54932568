__device__ float square(float x); // expect: undefined-symbol
__device__ float cube(float x); // expect: undefined-symbol

__global__ void apply(float *x) { *x = square(*x) + cube(*x); }

int main()
{
    float *x;
    cudaMallocHost(&x, sizeof *x);
    *x = 2;
    apply<<<1, 1>>>(x);
    return cudaDeviceSynchronize() != cudaSuccess || *x != 12;
}
