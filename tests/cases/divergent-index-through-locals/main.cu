struct Palette { int colours[4]; };
__constant__ Palette palette = {{1, 2, 3, 4}};
__global__ void probe(int *out)
{
    int lane = threadIdx.x % 32;
    int slot = lane / 8;
    *out = palette.colours[slot]; // expect: divergent-index
}

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
