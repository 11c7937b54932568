extern __device__ int level; // expect: undefined-symbol
void touch();
__global__ void probe(int *out) { *out = level; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    touch();
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
