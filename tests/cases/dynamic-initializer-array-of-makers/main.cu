__constant__ int2 steps[2] = {make_int2(0, 1), make_int2(1, -1)}; // expect: dynamic-initializer
__global__ void probe(int *out) { *out = steps[1].x; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
