static int cube(int x) { return x * x * x; }
namespace tables { __constant__ int cubes[2] = {cube(0), cube(1)}; } // expect: dynamic-initializer
__global__ void probe(int *out) { *out = tables::cubes[1]; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
