__constant__ int seed; // expect: never-written
template <class F> __global__ void apply(F f, int *out) { *out = f(); }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    int value = 1;
    cudaMemcpyFromSymbol(&value, seed, sizeof value);
    apply<<<1, 1>>>([] __device__() { return seed; }, out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
