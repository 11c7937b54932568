static const int squares[] = {0, 1, 4};
__global__ void probe(int *out) { *out = squares[threadIdx.x + 1]; } // expect: host-variable

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
