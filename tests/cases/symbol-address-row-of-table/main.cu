__device__ int grid[2][2];
__global__ void probe(int *out) { *out = grid[1][0]; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    int row[2] = {1, 2};
    cudaMemcpyToSymbol(grid[1], row, sizeof row); // expect: symbol-address
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
