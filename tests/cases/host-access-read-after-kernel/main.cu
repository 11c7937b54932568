__device__ int hits;
__global__ void probe(int *) { atomicAdd(&hits, 1); }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    probe<<<1, 1>>>(out);
    cudaDeviceSynchronize();
    *out = hits; // expect: host-access
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
