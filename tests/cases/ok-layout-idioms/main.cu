struct Scratch {
#ifdef __CUDA_ARCH__
    int lane;
#endif
    int value;
};
struct __align__(64) Block { int4 parts[4]; };
union Cell { long double widest; int value; };
struct Node { int value; };
__constant__ Node node;
__constant__ Cell cell;
__device__ int __align__(16) words[16] = {1};
int other_nodes();
__global__ void probe(int *out)
{
    Scratch scratch = {};
    Block block = *reinterpret_cast<const Block *>(words);
    *out = scratch.value + block.parts[0].x + node.value + cell.value;
}

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    Node host = {other_nodes()};
    Cell one;
    one.value = 1;
    cudaMemcpyToSymbol(node, &host, sizeof host);
    cudaMemcpyToSymbol(cell, &one, sizeof one);
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 3;
}
