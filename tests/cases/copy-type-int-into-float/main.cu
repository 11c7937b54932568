typedef float real;
namespace cfg { __constant__ real width; }
__global__ void probe(int *out) { *out = cfg::width; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    int pixels = 640;
    cudaMemcpyToSymbol(cfg::width, &pixels, sizeof pixels); // expect: copy-type
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 640;
}
