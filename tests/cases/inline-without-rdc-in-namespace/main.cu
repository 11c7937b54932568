namespace cfg { inline __constant__ int limit = 1; } // expect: inline-without-rdc
__global__ void probe(int *out) { *out = cfg::limit; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
