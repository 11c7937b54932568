__global__ void total(float *out)
{
    float sum = threadIdx.x == 16;
    sum += __shfl_down(sum, 16); // expect: removed-api
    if (threadIdx.x == 0)
        *out = sum;
}

int main()
{
    float *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0.0f;
    total<<<1, 32>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || !(*out == 1.0f);
}
