__constant__ int filter[2];
__global__ void probe(int *out)
{
    __shared__ int filter[2]; // expect: shadowed-symbol
    filter[threadIdx.x] = 0;
    *out = filter[0];
}

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    int ones[2] = {1, 1};
    cudaMemcpyToSymbol(filter, ones, sizeof ones);
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
