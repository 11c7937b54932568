struct Meter {
    int value;
    int read() const { return value; }
};
__global__ void probe(int *out) { *out = Meter{1}.read(); } // expect: execution-space

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
