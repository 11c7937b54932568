struct Limits { int low, high; };
__device__ Limits limits;
__global__ void probe(int *out) { *out = limits.high; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    Limits &mine = limits; // expect: host-access
    mine.high = 1;
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
