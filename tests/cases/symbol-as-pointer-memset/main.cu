__device__ int counts[2] = {7, 7};
__global__ void probe(int *out) { *out = counts[0] + 1; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    cudaMemset(counts, 0, sizeof counts); // expect: symbol-as-pointer
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
