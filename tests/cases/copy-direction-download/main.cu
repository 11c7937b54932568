__device__ int answer = 1;

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    cudaMemcpyFromSymbolAsync(out, answer, sizeof *out, 0, cudaMemcpyHostToDevice); // expect: copy-direction
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
