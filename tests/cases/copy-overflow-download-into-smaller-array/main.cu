__device__ int results[8] = {1};
static struct { int few[2]; int guard[6]; } host;
static int few[2];
__global__ void probe(int *out) { *out = 1; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    cudaMemcpyFromSymbol(few, results, sizeof results); // expect: copy-overflow
    host.guard[0] = few[0];
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
