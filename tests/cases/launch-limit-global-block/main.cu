const dim3 BLOCK(32, 32, 2);

__global__ void mark(int *out) { *out = 1; }

int main()
{
    int *out;
    cudaMallocHost(&out, sizeof *out);
    *out = 0;
    mark<<<1, BLOCK>>>(out); // expect: launch-limit
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
