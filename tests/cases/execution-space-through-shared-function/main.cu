int one() { return 1; }
template <class T> __host__ __device__ T unit() { return T(one()); } // expect: execution-space
__global__ void probe(int *out) { *out = unit<int>(); }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
