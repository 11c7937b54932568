struct Grid {
    static int size;
    __device__ int cells() const { return size * size; } // expect: host-variable
};
int Grid::size = 1;
__global__ void probe(int *out) { *out = Grid().cells(); }

int main()
{
    int *out;
    cudaMallocHost(&out, 64 * sizeof *out);
    *out = 0;
    probe<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 1;
}
