#define RUN(kernel, out) kernel << <1, 1 >> > (out)
template <int N> __global__ void add(int *out) { *out += N; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    add<1> << <1, 1 >> > (out);
    RUN(add<2>, out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 3;
}
