namespace cfg { __device__ const int radius = 3; }
__global__ void probe(int *out) { *out = cfg::radius; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    int one = 1;
    cudaMemcpyToSymbol(cfg::radius, &one, sizeof one); // expect: const-upload
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
