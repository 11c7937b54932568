template <int Rows> void run(int *out);
__global__ void probe(int *out) { *out = 1; }
template <int Rows> void run(int *out) { probe<<<dim3(1, Rows), 1>>>(out); } // expect: launch-limit

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    run<70000>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
