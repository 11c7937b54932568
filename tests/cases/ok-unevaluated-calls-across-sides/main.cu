__device__ double energy() { return 1; }
short limit() { return 2; }

__global__ void measure(int *out)
{
    decltype(limit()) bytes = sizeof(2 * (limit() + 1)) + sizeof limit();
    *out = bytes;
}

int main()
{
    int *out;
    cudaMallocHost(&out, sizeof(energy()));
    decltype(energy()) wanted = 6;
    measure<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != wanted;
}
