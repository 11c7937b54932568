__global__ void mark(int *out) { *out = 1; }

int main()
{
    int *out;
    cudaMallocHost(&out, sizeof *out);
    *out = 0;
    int rows = 2000000, tile = 16;
    dim3 grid(1, (rows + tile - 1) / tile);
    mark<<<grid, tile>>>(out); // expect: launch-limit
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
