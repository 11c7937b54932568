struct Pool { static __device__ int free_slots; }; // expect: misplaced-symbol
__global__ void probe(int *out) { *out = 1; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
