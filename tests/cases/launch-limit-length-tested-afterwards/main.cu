__global__ void fill(int *out) { out[threadIdx.x] = 1; }

int main()
{
    int length = 4096, *out, filled = 0;
    if (cudaMallocHost(&out, length * sizeof *out) != cudaSuccess)
        return 2;
    for (int i = 0; i < length; i++)
        out[i] = 0;
    fill<<<1, length>>>(out); // expect: launch-limit
    cudaDeviceSynchronize();
    for (int i = 0; i < length; i++)
        filled += out[i];
    return filled == length ? 0 : 1;
}
