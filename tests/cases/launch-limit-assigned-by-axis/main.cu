__global__ void mark(int *out) { *out = 1; }

int main()
{
    int *out;
    cudaMallocHost(&out, sizeof *out);
    *out = 0;
    dim3 block;
    block.x = 4;
    block.z = 128;
    mark<<<1, block>>>(out); // expect: launch-limit
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
