struct Box { int y1; };
__constant__ int y1; // expect: name-collision
__device__ int inner(Box box) { int y1 = box.y1; return y1; }
__global__ void probe(int *out) { *out = y1 + inner(Box{0}); }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    int one = 1;
    cudaMemcpyToSymbol(y1, &one, sizeof one);
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
