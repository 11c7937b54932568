__global__ void spread(float *out)
{
    float value = threadIdx.x == 0;
#if __CUDA_ARCH__ >= 700
    value = __shfl_sync(0xffffffff, value, 0);
#else
    value = __shfl(value, 0);
#endif
    *out = value;
}

int main()
{
    float *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0.0f;
    spread<<<1, 32>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || !(*out == 1.0f);
}
