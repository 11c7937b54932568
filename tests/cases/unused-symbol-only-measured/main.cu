namespace old { __device__ int scratch[16]; } // expect: unused-symbol
__global__ void probe(int *out) { *out = sizeof old::scratch == 64; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
