__global__ void mark(int *out) { *out = 1; }

static int fits(dim3 block) { return block.x * block.y <= 1024; }

int main()
{
    int *out, wide = 2048, wider = 4096;
    cudaMallocHost(&out, sizeof *out);
    dim3 asked(64, 64), counted(64, 64);
    if (fits(asked))
        mark<<<1, asked>>>(out);
    unsigned threads = counted.x * counted.y;
    if (threads <= 1024)
        mark<<<1, counted>>>(out);
    while (wide <= 1024 && !*out)
        mark<<<1, wide>>>(out);
    for (int round = 0; wider <= 1024 && round < 2; round++)
        mark<<<1, wider>>>(out);
    mark<<<1, 32>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess || *out != 1;
}
