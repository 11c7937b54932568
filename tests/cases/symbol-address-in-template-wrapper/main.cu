__constant__ int mode;
template <class T> void send(T &symbol, const T &value)
{
    cudaMemcpyToSymbolAsync(&symbol, &value, sizeof value); // expect: symbol-address
}
__global__ void probe(int *out) { *out = mode; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    send(mode, 1);
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
