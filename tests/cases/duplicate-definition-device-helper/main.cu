namespace m { __device__ int twice(int x) { return 2 * x; } } // expect: duplicate-definition
void other(int *out);
__global__ void probe(int *out) { *out = m::twice(1); }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    other(out);
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 2;
}
