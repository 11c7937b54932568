#define WIDTH 64
namespace image { __constant__ int WIDTH; } // expect: name-collision
__global__ void probe(int *out) { *out = 1; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
