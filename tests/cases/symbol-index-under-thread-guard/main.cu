__constant__ float weights[3] = {1, 2, 3};

__global__ void last(float *out, int length)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < length)
        out[i] = weights[3]; // expect: symbol-index
}

int main()
{
    float *out;
    cudaMallocHost(&out, sizeof *out);
    last<<<1, 32>>>(out, 1);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 3;
}
