__shared__ float tile[4];

__global__ void second(float *out) { *out = tile[1]; } // expect: unwritten-shared

int main()
{
    float host[4] = {1, 2, 3, 4}, *out;
    cudaMallocHost(&out, sizeof *out);
    cudaMemcpyToSymbol(tile, host, sizeof host); // expect: not-a-symbol
    second<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 2;
}
