__constant__ int mark;

__global__ void stamp(int *out) { out[threadIdx.y] = mark; }

int main()
{
    int host = 5, *out;
    unsigned rows = 2;
    cudaMallocHost(&out, 2 * sizeof *out);
    cudaMemcpyToSymbol(mark, &host, sizeof host);
    stamp<<<{1, 1}, {1, rows, 1}>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || out[1] != 5;
}
