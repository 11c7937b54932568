static int detect() { return 1; }
const int lanes = detect();
__global__ void probe(int *out) { *out = lanes; } // expect: host-variable

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
