__constant__ int taps[4];
static void send(const int *values, size_t count) { cudaMemcpyToSymbol(taps, values, count * sizeof(int)); }
static void send_bytes(const int *values, size_t bytes) { cudaMemcpyToSymbol(taps, values, bytes); }
__global__ void probe(int *out) { *out = taps[0]; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    const int values[8] = {1};
    send_bytes(values, sizeof values); // expect: copy-overflow
    if (!out) send(values, 4);
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
