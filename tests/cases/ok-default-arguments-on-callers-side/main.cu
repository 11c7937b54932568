int host_scale = 3;
__device__ int device_offset = 4;

constexpr int PRIMES[] = {2, 3, 5};
constexpr __device__ int prime(int index) { return PRIMES[index]; }

int default_start() { return 1; }

__host__ __device__ int scaled(int x, int scale = host_scale) { return x * scale; }
__host__ __device__ int shifted(int x, int offset = device_offset) { return x + offset; }

__global__ void compute(int *out, int start = default_start())
{
    constexpr int factor = prime(2);
    *out = shifted(scaled(start, factor));
}

int main()
{
    int *out;
    cudaMallocHost(&out, sizeof *out);
    compute<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != shifted(scaled(3), 0);
}
