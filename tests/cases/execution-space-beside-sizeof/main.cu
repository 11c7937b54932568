int limit() { return 2; }

__global__ void measure(int *out) { *out = sizeof(*out) * (limit() + 1); } // expect: execution-space

int main()
{
    int *out;
    cudaMallocHost(&out, sizeof *out);
    measure<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 12;
}
