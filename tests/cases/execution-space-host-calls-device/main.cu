__device__ int one() { return 1; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    *out = one(); // expect: execution-space
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
