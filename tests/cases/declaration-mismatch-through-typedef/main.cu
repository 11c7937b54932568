typedef float real;
extern __constant__ real knots[2]; // expect: declaration-mismatch
void touch();
__global__ void probe(int *out) { *out = knots[1] == 2; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    touch();
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
