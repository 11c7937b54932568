__constant__ int d_order;
static int h_order;
__global__ void probe(int *out) { *out = d_order; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    int one = 1;
    cudaMemcpyToSymbol(h_order, &one, sizeof one); // expect: not-a-symbol
    if (!out) cudaMemcpyToSymbol(d_order, &one, sizeof one);
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
