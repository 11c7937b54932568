#include <memory>

struct Grid {
    int length;
    float *cells;
};

__constant__ Grid grid;

__global__ void first(float *out) { *out = grid.cells[0]; }

int main()
{
    float *out;
    cudaMallocHost(&out, sizeof *out);
    std::unique_ptr<float[]> cells(new float[4]{2});
    const Grid host = {.length = 4, .cells = cells.get()};
    cudaMemcpyToSymbol(grid, &host, sizeof host); // expect: host-pointer
    first<<<1, 1>>>(out);
    return cudaDeviceSynchronize() != cudaSuccess || *out != 2;
}
