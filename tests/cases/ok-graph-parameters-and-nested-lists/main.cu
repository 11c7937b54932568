struct Row { int values[2]; };
const Row rows[] = {{{1, 2}}, {{3, 4}}};
auto first_value() { return rows[0].values[0]; }
__global__ void probe(int *out) { *out = 1; }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    cudaKernelNodeParams node = {};
    node.gridDim = node.blockDim = dim3(first_value());
    probe<<<node.gridDim, node.blockDim>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
