__device__ int flag;
__global__ void probe(int *out) { *out = flag; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    void *address = nullptr;
    int one = 1;
    cudaGetSymbolAddress(&address, "flag"); // expect: symbol-string
    cudaMemcpy(address, &one, sizeof one, cudaMemcpyHostToDevice);
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
