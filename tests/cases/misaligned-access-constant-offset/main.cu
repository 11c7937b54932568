__device__ int __align__(16) values[8] = {0, 1, 2, 3, 4};
__global__ void probe(int *out) { *out = reinterpret_cast<const int4 *>(values + 1)->x; } // expect: misaligned-access

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
