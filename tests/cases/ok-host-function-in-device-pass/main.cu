#ifdef __CUDA_ARCH__
__device__ inline unsigned swap_halves(unsigned x) { return __byte_perm(x, x, 0x1032); }
#else
#define swap_halves(x) ((x) << 16 | (x) >> 16)
#endif
__constant__ unsigned word;
__global__ void probe(int *out)
{
    __syncthreads();
    *out = swap_halves(word);
}

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    unsigned value = swap_halves(1u);
    cudaMemcpyToSymbol(word, &value, sizeof value);
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
