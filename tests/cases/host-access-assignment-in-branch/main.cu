namespace cfg { __device__ int level; }
__global__ void probe(int *out) { *out = cfg::level; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    if (out)
        cfg::level = 1; // expect: host-access
    else
        return 2;
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
